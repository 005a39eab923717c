// My board: one tap places, one tap lifts.
import { COLUMNS, label, STACKS } from "../rules/board.js";
import { pile, spelled, stacked } from "./counters.js";
import { el, tag, when } from "./dom.js";

/** @typedef {import("../page/app.js").App} App */
/** @typedef {import("../rules/board.js").Board} Board */

/** @param {App} app @param {Board} board */
export const myBoard = (app, board) =>
	el(
		".board",
		STACKS.map((_, index) => stack(app, board, index)),
		COLUMNS.map((_, index) => column(app, board, index)),
	);

/** @param {App} app @param {Board} board @param {number} index */
function stack({ hand, table }, board, index) {
	const name = STACKS[index];
	const [next, ...later] = board.toCome(index).map((number) => label(board.rules, number));
	const fits = board.stackings(hand.choosing ?? "hand").some(([, target]) => target === name);
	return tag(
		`button.stack${when("fits", fits)}${when("hinted", table.hint?.moves[0]?.[1] === name)}`,
		{ onClick: () => hand.put(name) },
		el("span.unseen", `Stack ${index + 1},`),
		pile(board.rules, stacked(board, index), name),
		el("small", next ? `wants ${next}` : "complete"),
		board.rules.letters && el("small.later", later.slice(0, 4).join(" ")),
	);
}

/** @param {App} app @param {Board} board @param {number} index */
function column({ hand, table }, board, index) {
	const name = COLUMNS[index];
	const { rules } = board;
	const numbers = board.columns[index];
	const takes = board.hand && !rules.must_stack.includes(board.hand) ? label(rules, board.hand) : "";
	const hinted = table.hint?.moves[0];
	const lift = tag(`button.lift${when("hinted", hinted?.[0] === name || hand.choosing === name)}`, {
		onClick: () => hand.stack(name),
		"aria-label": `Lift ${spelled(rules, numbers.slice(-1))} from column ${index + 1}`,
	});
	return tag(
		".column",
		{ style: { "--count": numbers.length } },
		tag(
			`button.place${when("takes", takes)}${when("hinted", hinted?.[1] === name)}`,
			{ onClick: () => hand.put(name), "aria-label": `Place in column ${index + 1}: ${spelled(rules, numbers)}` },
			tag("span.pad", { "data-takes": takes, "data-key": index + 1 }),
		),
		el(".well", pile(rules, numbers, name), board.stackings(name).length > 0 && lift),
	);
}
