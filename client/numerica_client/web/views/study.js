// Looking back on a round: the expert's review of my play, and whether the deal could have made 52.
import { counted, listed, movesInWords, percent } from "../page/wording.js";
import { Board } from "../rules/board.js";
import { counter, smallBoard } from "./counters.js";
import { button, el, tag } from "./dom.js";

/** @typedef {import("../page/app.js").App} App */
/** @typedef {import("../page/app.js").Sheet} Sheet */

const VERDICTS = {
	yes: "Yes. Here is one way, knowing the whole order.",
	no: "No. It is proved that nobody could, even knowing the order.",
	unknown: "Unknown: the search ran out of time.",
};
const thinking = () => el("p.note", "Working it out…");

/** @param {App} app @param {Wire.Tally} tally */
export function studyButtons(app, tally) {
	const mine = app.table.myRow;
	return el(
		".row",
		mine?.board && !mine.entered && button("Review my play", () => app.ask("review", reviewSheet(mine.score))),
		button("Could it make 52?", () => app.ask("solve", solutionSheet(tally.order))),
	);
}

/** @param {number} score @returns {Sheet} */
const reviewSheet =
	(score) =>
	({ table: { review, rules } }) => ({
		title: "Your round, reviewed",
		body: review
			? [
					el("p", `You scored ${score}. The expert scores ${review.expert_score} on this deal.`),
					placedNote(review),
					chart(review),
					el("h3", review.costliest.length ? "Your costliest moves" : "No move of yours cost anything to speak of."),
					review.costliest.map((move) => costly(new Board(rules, move.board), move)),
				]
			: thinking(),
	});

/** @param {Wire.Reviewed} review */
function placedNote({ placed_for: calls = [] }) {
	const runs = calls
		.filter((call) => !calls.includes(call - 1))
		.map((first) => {
			let last = first;
			while (calls.includes(last + 1)) last++;
			return last > first ? `${first} to ${last}` : `${first}`;
		});
	const text = calls.length > 1 ? `Calls ${listed(runs)} were` : `Call ${runs[0]} was`;
	return calls.length > 0 && el("p", `${text} placed for you, and not judged as your play.`);
}

/** @param {Wire.Reviewed} review */
function chart({ chances, costliest }) {
	const x = (/** @type {number} */ index) => 34 + (276 * index) / (chances.length - 1);
	const y = (/** @type {number} */ chance) => 110 - 100 * chance;
	const line = chances.map((chance, index) => `${x(index)},${y(chance)}`).join(" ");
	const tens = chances.flatMap((_, index) => (index % 10 === 9 || !index ? [index] : []));
	const words = tens.map((index) => `call ${index + 1}: ${percent(chances[index])}`).join(", ");
	return el(
		"figure",
		el("figcaption.note", "Your chance of 52, call by call"),
		tag(
			"svg.chart",
			{ viewBox: "0 0 320 130", role: "img", "aria-label": words },
			[0, 0.5, 1].map((chance) => [
				tag("path", { d: `M34 ${y(chance)}H310` }),
				tag("text", { x: 16, y: y(chance) + 3 }, percent(chance)),
			]),
			tens.map((index) => tag("text", { x: x(index), y: 125 }, index + 1)),
			tag("polygon", { points: `34,110 ${line} 310,110` }),
			tag("polyline", { points: line }),
			costliest.map(({ index }) => tag("circle", { cx: x(index - 1), cy: y(chances[index - 1]), r: 4 })),
		),
	);
}

/** @param {Board} board @param {string} title @param {import("./dom.js").Child[]} words */
const position = (board, title, ...words) =>
	el(
		".position",
		smallBoard(board),
		el(".flow", el("p.line", el("b", title), board.hand && counter(board.rules, board.hand)), words),
	);

/** @param {Board} board @param {Wire.CostlyMove} move */
const costly = (board, move) =>
	position(
		board,
		`Call ${move.index}`,
		el("p", el("b", `You (${percent(move.chance)}): `), movesInWords(board, move.played)),
		el("p", el("b", `Expert (${percent(move.better_chance)}): `), movesInWords(board, move.better)),
		el("p.note", `Worth ${counted(Number(move.points.toFixed(1)), "point")} on average.`),
	);

/** @param {number[]} order @returns {Sheet} */
function solutionSheet(order) {
	let shown = 0;
	return (app) => {
		const { solution, rules } = app.table;
		const title = "Could this deal make 52?";
		if (solution?.verdict !== "yes")
			return { title, body: solution ? el("p", VERDICTS[solution.verdict]) : thinking() };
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
						? position(board, `Call ${shown + 1}`, el("p", movesInWords(board, moves[shown])))
						: position(board, `Score: ${board.score}`),
				),
			],
		};
	};
}
