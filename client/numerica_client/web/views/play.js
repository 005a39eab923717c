// A round, for those who have a board and for those who call or watch.
import { movesInWords, percent, waitingFor, whichStack } from "../page/wording.js";
import { myBoard } from "./board.js";
import { calledCounter, callsSoFar, clock, leftInBox, stillWanted } from "./counters.js";
import { button, card, el, PRIMARY } from "./dom.js";
import { drawButton, leadingButtons, numberPad, pauseButton } from "./leading.js";
import { boards, standings } from "./standings.js";

/** @typedef {import("../page/app.js").App} App */
/** @typedef {import("../rules/board.js").Board} Board */

/** @param {App} app @param {Board} board */
export function playing(app, board) {
	const { table } = app;
	const score = el(".score", el("b", board.score), el("small", "score"));
	return el(
		"main.play",
		el(
			".felt.mat",
			callStrip(app, prompt(app, board), clock(table) || score),
			myBoard(app, board),
			actions(app, board),
		),
		el(".beside", el(".row", leadingButtons(app)), progressCards(app)),
	);
}

/** @param {App} app */
export function watching(app) {
	const { table } = app;
	const late = table.me.role === "player" && el("p.note", "You play from the next round.");
	const drawing = table.draws && (table.room.calling === "box" ? numberPad(app) : el(".actions", drawButton(app)));
	return el(
		"main.watch",
		el(
			".flow",
			el(".felt.mat", callStrip(app, waitingFor(table), clock(table)), drawing),
			el(".row", leadingButtons(app)),
			late,
			card("Calls so far", callsSoFar(table)),
		),
		card("Standings", boards(table)),
	);
}

/** @param {App} app */
export const progressCards = ({ table }) => [
	table.board && table.rules.letters && card("What the stacks want", stillWanted(table.board)),
	card("Standings", standings(table)),
	card("Calls so far", callsSoFar(table)),
	card("Still in the box", leftInBox(table)),
];

/** @param {App} app @param {string} status @param {import("./dom.js").Child} corner */
function callStrip({ table }, status, corner) {
	const title = table.call ? `Call ${table.call.index} of ${table.callsInAll}` : "No call yet";
	return el(".strip", calledCounter(table), el(".words", el("h2", title), el("p.status", status)), corner);
}

/** @param {App} app @param {Board} board */
function prompt({ table, hand }, board) {
	const { hint } = table;
	if (hand.choosing) return whichStack(board, hand.choosing);
	if (hint) return `Hint: ${movesInWords(board, hint.moves.slice(0, 1))}. Chance of 52: ${percent(hint.chance)}.`;
	if (table.room.paused) return waitingFor(table);
	if (board.hand && board.rules.must_stack.includes(board.hand)) return "It starts a stack.";
	if (board.hand) return board.stackings("hand").length ? "Tap a lit stack, or a column." : "Tap a column.";
	if (mayFinish(table, board)) return "Lift what you can, then finish.";
	return waitingFor(table);
}

/** @param {App["table"]} table @param {Board} board */
const mayFinish = (table, board) => !board.callsLeft && !board.hand && !board.finished && !table.pending.shown?.done;

/** @param {App} app @param {Board} board */
function actions(app, board) {
	const { table, hand } = app;
	return el(
		".actions",
		button("Undo", () => hand.undo(), { disabled: !table.canUndo && !table.canRewind }),
		hand.choosing
			? button("Cancel", () => hand.cancel())
			: button("Lift all", () => hand.liftAll(), { disabled: !board.plainLifts().length }),
		table.room.settings.hints && button("Hint", () => app.send({ type: "hint" })),
		table.isHost && table.room.paused ? pauseButton(app) : table.draws && drawButton(app),
		table.isLastCall && button("Finish", () => hand.finish(), { ...PRIMARY, disabled: !mayFinish(table, board) }),
	);
}
