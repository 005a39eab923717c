// Whether the last deal could have made a perfect score, and one way to make it.
import { button, el, tag } from "../common/dom.js";
import { movesInWords } from "../common/wording.js";
import { Board } from "../rules/board.js";
import { boardWithWords, workingNote } from "./review.js";

const VERDICTS = {
	yes: "Yes. Here is one way, knowing the whole order.",
	no: "No. It is proved that nobody could, even knowing the order.",
	unknown: "Unknown: the search ran out of time.",
};

/** @param {App} app @param {Wire.Tally} tally */
export function solutionButton(app, tally) {
	const offer = app.table.offer("solve");
	return offer && button(offer.label, () => app.ask("solve", solutionSheet(offer.label, tally.order)));
}

/** @param {string} title @param {number[]} order @returns {Sheet} */
function solutionSheet(title, order) {
	let shown = 0;
	return (app) => {
		const { solution, rules } = app.table;
		if (solution?.verdict !== "yes")
			return {
				title,
				body: solution ? el("p", VERDICTS[solution.verdict]) : workingNote(app.table.placeInLine("solve")),
			};
		const { moves } = solution;
		const turn = (/** @type {number} */ call) => {
			shown = Math.max(0, Math.min(order.length, call));
			app.redraw();
		};
		const played = moves
			.slice(0, shown)
			.reduce((board, made, index) => board.holding(order[index]).playAll(made), Board.empty(rules));
		const board = played.holding(order[shown] ?? null);
		const slider = tag("input", {
			type: "range",
			max: order.length,
			value: shown,
			"aria-label": "Call",
			onInput: ({ currentTarget }) => turn(Number(currentTarget.value)),
		});
		return {
			title,
			body: [
				el("p", VERDICTS.yes),
				el(
					".line",
					button("Back", () => turn(shown - 1)),
					slider,
					button("Next", () => turn(shown + 1)),
				),
				el(
					".stepper",
					board.hand
						? boardWithWords(board, `Call ${shown + 1}`, el("p", movesInWords(board, moves[shown])))
						: boardWithWords(board, `Score: ${board.score}`),
				),
			],
		};
	};
}
