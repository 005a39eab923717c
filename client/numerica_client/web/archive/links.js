// The ways from a room, and from the front page, to the archive.
import { card, el, tag } from "../common/dom.js";

export const myGamesLink = (selector = "a.button") => tag(selector, { href: "#me" }, "My games");

/** A server of the first release keeps no results. @param {Wire.Tally} tally */
export const resultLink = ({ result }) =>
	result && tag("a.button", { href: `#results/${result}` }, "Full results and replay");

/** @param {Table} table */
export function earlierMatches({ room: { earlier = [] } }) {
	const items = earlier.map(({ match, result, title, day }) =>
		el(
			"li",
			tag("a", { href: `#results/${result}` }, el("span.who", `Match ${match}`, el("small", `${title} · ${day}`))),
		),
	);
	return items.length > 0 && card("Earlier matches", el("ol.scores", items.reverse()));
}
