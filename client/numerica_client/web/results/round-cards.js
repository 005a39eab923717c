// The chosen round of a result: its deal, what can be done with it, and everybody's board.
import { InLine } from "../archive/api.js";
import { beatMeLink } from "../archive/links.js";
import { smallBoard } from "../common/counters.js";
import { button, card, el, field, named, select, tag, when } from "../common/dom.js";
import { applying, counted, dealMarks } from "../common/wording.js";
import { keepPuzzles, reviewBody } from "../tally/review.js";
import { playAgainSheet } from "./play-again.js";
import { boardAfter } from "./recorded-board.js";

/** @typedef {import("./result-page.js").ResultPage} ResultPage */

const REVIEW_WAIT_SECONDS = 2;

/** @param {ResultPage} page @param {Api.Result} result */
export function roundCard(page, result) {
	const { deal, mine } = page;
	const rounds = result.deals.map(({ round }) => [round, `${round} of ${result.deals.length}`]);
	/** @type {Props} */
	const props = { value: deal.round, onChange: ({ currentTarget }) => page.chooseRound(Number(currentTarget.value)) };
	const wasIn = typeof mine?.rounds[deal.round - 1] === "number";
	return card(
		rounds.length > 1 ? `Round ${deal.round}` : "The deal",
		rounds.length > 1 && field("Show round", select(rounds, props)),
		el("p", deal.par === null ? "Par is being worked out…" : `Par is ${deal.par}.`),
		el("p.note", dealMarks(deal).join(" ")),
		el(
			".row",
			wasIn && button("Review my round", () => openReview(page, result)),
			button("Play this deal again", () => page.open(playAgainSheet(page, result, deal.order))),
		),
		result.challenge
			? tag("a.button", { href: `#challenge/${result.challenge}` }, "The challenge's table")
			: beatMeLink(result.id, deal, mine?.rounds[deal.round - 1]),
	);
}

/** @param {ResultPage} page @param {Api.Result} result */
function openReview(page, { id, rules }) {
	const { deal, mine } = page;
	const score = mine?.uncounted.includes(deal.round) ? undefined : (mine?.rounds[deal.round - 1] ?? undefined);
	const key = page.player?.key ?? "";
	let waiting = "Working it out…";
	/** It asks again for as long as the sheet is open. @returns {Promise<Wire.Reviewed>} */
	const ask = () =>
		page.get(`results/${id}/rounds/${deal.round}/review?wait=${REVIEW_WAIT_SECONDS}`).catch((error) => {
			if (!(error instanceof InLine) || page.isClosed || page.sheet !== sheet) throw error;
			waiting = error.message;
			page.redraw();
			return ask();
		});
	const review = page.fetched(async () => {
		const found = await ask();
		keepPuzzles(key, rules, found);
		return found;
	});
	/** @type {import("../archive/page.js").PageSheet} */
	const sheet = () => ({
		title: "Your round, reviewed",
		body: review.draw((found) => reviewBody(found, rules, key, score), undefined, waiting),
	});
	page.open(sheet);
	review.load();
}

/** @param {ResultPage} page @param {Api.Result} result */
export function boardsCard({ deal, rows, record }, { rules, deals }) {
	const boards = record.value?.rounds[deal.round - 1]?.boards ?? [];
	const items = (rows.value?.scores ?? []).flatMap((row) => {
		const recorded = boards.find(({ seat }) => seat === row.seat);
		if (!recorded) return [];
		const placedFor = recorded.moves?.filter((call) => /hand-\w+\*/.test(call)).length;
		const notes = applying({
			"real set": recorded.tops,
			[`${placedFor} placed for them`]: placedFor,
			[counted(recorded.hints ?? 0, "hint")]: recorded.hints,
			"not counted": recorded.counted === false,
		});
		return el(
			"li",
			el(`.standing${when("me", row.me)}`, el("span.person", named(row)), el("b", recorded.score)),
			smallBoard(boardAfter(rules, deal.order, recorded)),
			el("p.note", notes.join(", ")),
		);
	});
	return (
		items.length > 0 && card(deals.length > 1 ? `Boards of round ${deal.round}` : "Boards", el("ol.boards", items))
	);
}
