// The rows of those who play with a real set, which the host enters for the tally.
import { nameOf, waitingFor } from "../page/wording.js";
import { label } from "../rules/board.js";
import { button, card, el, form, select, tag } from "./dom.js";

/** @typedef {import("../page/app.js").App} App */

/** @param {App} app */
export function entering(app) {
	const { table } = app;
	if (!table.isHost) return el("main.narrow", card("The round is over", el("p", waitingFor(table))));
	const skip = button("Tally without them", () => app.send({ type: "skip_entries" }));
	return el(
		"main.narrow",
		el("p", "Enter the number on top of each stack."),
		table.room.to_enter.map((who) => entry(app, who)),
		skip,
	);
}

/** @param {App} app @param {Wire.Named} who */
function entry(app, who) {
	const { rules } = app.table;
	const tops = rules.sequences.map((sequence, stack) => {
		const options = [0, ...sequence].slice(rules.starters).map((top) => [top, top ? label(rules, top) : "–"]);
		return select(options, { name: stack, "aria-label": `Stack ${stack + 1}` });
	});
	const enter = (/** @type {Record<string, string>} */ values) =>
		app.send({ type: "enter", seat: who.seat, tops: tops.map((_, stack) => Number(values[stack])) });
	return tag(
		"div",
		{ key: who.seat },
		card(nameOf(who), form(".flow", enter, el(".line", tops), el("button.primary", "Enter"))),
	);
}
