// A round, for those who have a board and for those who call or watch.
import { calledCounter, callsSoFar, clock, leftInBox, stillWanted } from "../common/counters.js";
import { button, card, el, PRIMARY } from "../common/dom.js";
import { inLine, movesInWords, percent, waitingBriefly, waitingFor, whichStack } from "../common/wording.js";
import { attemptCard } from "../lobby/attempt.js";
import { offerButtons } from "../offers/offer-buttons.js";
import { perfectScore, stacksAlike } from "../rules/board.js";
import { drawButton, numberPad } from "./draw-number.js";
import { myBoard } from "./my-board.js";
import { boards, standings } from "./standings.js";

/** What fits in three lines on a small phone, beside the call and below it. More would move the buttons. */
const LETTERS_BESIDE = 44;
const LETTERS_BELOW = 80;

/** @param {App} app @param {Board} board */
export function playingScreen(app, board) {
	const { table } = app;
	const reason = table.advice?.reason;
	const score = el(".score", el("b", board.score), el("small", "score"));
	return el(
		"main.play",
		el(
			".felt.mat",
			callStrip(app, prompt(app, board), el(".corner", clock(table), score)),
			myBoard(app, board),
			reason && el("p.why", reason.text),
			actions(app, board),
		),
		el(".beside", leaderButtons(app), progressCards(app)),
	);
}

/** @param {App} app */
export function watchingScreen(app) {
	const { table } = app;
	const late = table.me.role === "player" && el("p.note", "You play from the next round.");
	const drawing = draws(table) && (table.room.calling === "box" ? numberPad(app) : el(".actions", drawButton(app)));
	return el(
		"main.watch",
		el(
			".flow",
			el(
				".felt.mat",
				callStrip(app, null, clock(table)),
				el("p.status", waitingBriefly(table, LETTERS_BELOW)),
				drawing,
			),
			leaderButtons(app),
			late,
			card("Calls so far", callsSoFar(table)),
		),
		card("Standings", boards(table)),
	);
}

/** @param {Table} table */
const draws = (table) => table.draws || !!table.offer("draw");

/** @param {App} app */
const leaderButtons = (app) => el(".row", offerButtons(app, "go_on", "take_back", "pause", "resume"));

/** @param {App} app */
export const progressCards = ({ table }) => [
	table.board && !stacksAlike(table.rules) && card("What the stacks want", stillWanted(table.board)),
	table.room.challenge ? attemptCard(table.room.challenge) : card("Standings", standings(table)),
	card("Calls so far", callsSoFar(table)),
	card("Still in the box", leftInBox(table)),
];

/** @param {App} app @param {string | null} status @param {Child} corner */
function callStrip({ table }, status, corner) {
	const title = table.call ? `Call ${table.call.index} of ${table.callsInAll}` : "No call yet";
	return el(
		".strip",
		calledCounter(table),
		el(".words", el("h2", title), status !== null && el("p.status", status)),
		corner,
	);
}

/** @param {App} app @param {Board} board */
function prompt({ table, controls }, board) {
	const { advice } = table;
	if (controls.choosing) return whichStack(board, controls.choosing);
	if (advice) {
		const chance = advice.chance === null ? "" : ` Chance of ${perfectScore(board.rules)}: ${percent(advice.chance)}.`;
		return `Hint: ${movesInWords(board, advice.moves.slice(0, 1))}.${chance}`;
	}
	if (table.placeInLine("hint")) return inLine(table.placeInLine("hint"));
	if (table.room.paused) return waitingFor(table);
	if (board.hand && board.rules.must_stack.includes(board.hand)) return "It must start a stack. Tap a lit one.";
	if (board.hand) return board.stackings("hand").length ? "Tap a lit stack, or a column." : "Tap a column.";
	if (mayFinish(table, board)) return "Lift what you can, then finish.";
	return waitingBriefly(table, LETTERS_BESIDE);
}

/** @param {Table} table @param {Board} board */
const mayFinish = (table, board) => !board.callsLeft && !board.hand && !board.finished && !table.pending.shown?.done;

/** @param {App} app @param {Board} board */
function actions(app, board) {
	const { table, controls } = app;
	return el(
		".actions",
		button("Undo", () => controls.undo(), { disabled: !table.canUndo && !table.offer("rewind") }),
		controls.choosing
			? button("Cancel", () => controls.cancel())
			: button("Lift all", () => controls.liftAll(), { disabled: !board.plainLifts().length }),
		offerButtons(app, "hint"),
		table.offer("resume") ? offerButtons(app, "resume") : draws(table) && drawButton(app),
		table.isLastCall && button("Finish", () => controls.finish(), { ...PRIMARY, disabled: !mayFinish(table, board) }),
	);
}
