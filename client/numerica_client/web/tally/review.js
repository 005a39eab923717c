// The expert's review of my play in the last round.
import { counter, smallBoard } from "../common/counters.js";
import { button, el, PRIMARY, tag } from "../common/dom.js";
import { counted, inLine, listed, movesInWords, percent } from "../common/wording.js";
import { Board, perfectScore } from "../rules/board.js";

/** @param {number | null} place */
export const workingNote = (place) => el("p.note", inLine(place) || "Working it out…");

/** @param {App} app */
export function reviewButton(app) {
	const offer = app.table.offer("review");
	return offer && button(offer.label, () => app.ask("review", reviewSheet));
}

/** @param {App} app */
const reviewSheet = ({ table, table: { review, rules, myRow }, playerKey }) => ({
	title: "Your round, reviewed",
	body: review ? reviewBody(review, rules, playerKey, myRow?.score) : workingNote(table.placeInLine("review")),
});

/** Most players never ask for a review, so the first page does without this file. */
const savedPuzzles = () => import("../puzzles/saved-puzzles.js");

/** Offline, they wait for the next review. @param {string} key @param {Wire.RulesView} rules @param {Wire.Reviewed} review */
export const keepPuzzles = (key, rules, review) =>
	savedPuzzles().then(
		(saved) => saved.keepPuzzles(key, rules, review),
		() => {},
	);

/** @param {string} key @param {Wire.RulesView} rules @param {Wire.Reviewed} review */
function practiseButton(key, rules, review) {
	const count = review.costliest.filter(({ puzzle }) => puzzle).length;
	const practise = () =>
		savedPuzzles().then(
			(saved) => saved.practise(key, rules, review),
			() => location.assign("#puzzles"), // That page says why it cannot be loaded.
		);
	return count > 0 && button(`Practise ${counted(count, "puzzle")}`, practise, PRIMARY);
}

/** @param {Wire.Reviewed} review @param {Wire.RulesView} rules @param {string} key The player's. @param {number} [score] */
export const reviewBody = (review, rules, key, score) => [
	el("p", score !== undefined && `You scored ${score}. `, `The expert scores ${review.expert_score} on this deal.`),
	review.split && el("p", review.split.text),
	placedNote(review),
	chart(review, perfectScore(rules)),
	review.out_of_reach && el("p", review.out_of_reach.text),
	practiseButton(key, rules, review),
	el("h3", review.costliest.length ? "Your costliest moves" : "None of your moves cost you much."),
	review.costliest.map((move) => costly(new Board(rules, move.board), move)),
];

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

/** @param {Wire.Reviewed} review @param {number} perfect */
function chart({ chances, costliest, out_of_reach: lost }, perfect) {
	const x = (/** @type {number} */ index) => 34 + (276 * index) / (chances.length - 1);
	const y = (/** @type {number} */ chance) => 110 - 100 * chance;
	const line = chances.map((chance, index) => `${x(index)},${y(chance)}`).join(" ");
	const tens = chances.flatMap((_, index) => (index % 10 === 9 || !index ? [index] : []));
	const words = tens.map((index) => `call ${index + 1}: ${percent(chances[index])}`).join(", ");
	return el(
		"figure",
		el("figcaption.note", `Your chance of a perfect ${perfect}, call by call`),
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
			lost && tag("path.lost", { d: `M${x(lost.index - 1)} 10V110` }),
			costliest.map(({ index }) => tag("circle", { cx: x(index - 1), cy: y(chances[index - 1]), r: 4 })),
		),
	);
}

/** @param {Board} board @param {string} title @param {Child[]} words */
export const boardWithWords = (board, title, ...words) =>
	el(
		".position",
		smallBoard(board),
		el(".flow", el("p.line", el("b", title), board.hand && counter(board.rules, board.hand)), words),
	);

/** @param {Board} board @param {Wire.CostlyMove} move */
const costly = (board, move) =>
	boardWithWords(
		board,
		`Call ${move.index}`,
		el("p", el("b", `You (${percent(move.chance)}): `), movesInWords(board, move.played)),
		el("p", el("b", `Expert (${percent(move.better_chance)}): `), movesInWords(board, move.better)),
		move.reason && el("p", el("b", "Why: "), move.reason.text),
		move.points > 0 && el("p.note", `Worth ${counted(Number(move.points.toFixed(1)), "point")} on average.`),
	);
