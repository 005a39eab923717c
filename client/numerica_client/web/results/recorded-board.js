// A board of a match's record, played again.
import { Board } from "../rules/board.js";

/** @param {string} call such as "hand-c3 c1-s2*" */
export const movesOf = (call) =>
	(call.match(/\w+-\w+/g) ?? []).map((move) => /** @type {Wire.Move} */ (move.split("-")));

/**
 * The board after that many calls. Of a real set only the final stacks are known.
 * @param {Wire.RulesView} rules @param {number[]} order @param {Api.RecordedBoard} recorded
 */
export function boardAfter(rules, order, { moves, tops }, calls = order.length) {
	const empty = Board.empty(rules);
	if (tops) return new Board(rules, { ...empty, stacks: tops.map((top, at) => rules.sequences[at].indexOf(top) + 1) });
	return (moves ?? [])
		.slice(0, calls)
		.reduce((board, call, at) => board.holding(order[at]).playAll(movesOf(call)), empty);
}
