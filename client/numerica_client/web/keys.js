// The terminal's keys.
import { COLUMNS, STACKS } from "./rules/board.js";
import { chatSheet } from "./views/chat.js";
import { helpSheet } from "./views/help.js";
import { draw, goOn } from "./views/leading.js";

/** @param {import("./page/app.js").App} app @param {KeyboardEvent} event */
export function press(app, event) {
	const target = /** @type {Element} */ (event.target);
	if (app.sheet || event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select")) return;
	// Space belongs to a button that was reached by keyboard.
	if (event.key === " " && target.matches(":is(button, summary):not(.board *)")) return;
	const action = actions(app)[event.key.toLowerCase()];
	if (!action) return;
	event.preventDefault();
	if (!event.repeat) action();
}

/** @param {import("./page/app.js").App} app @returns {Record<string, (() => void) | undefined>} */
function actions(app) {
	const { hand, table } = app;
	const anywhere = {
		d: () => draw(app),
		g: () => goOn(app),
		t: () => app.open(chatSheet),
		"?": () => app.open(helpSheet),
	};
	if (!table.board) return anywhere;
	const byColumn = COLUMNS.flatMap((column, index) => [
		[index + 1, () => hand.put(hand.choosing ? STACKS[index] : column)],
		["qwer"[index], () => hand.stack(column)],
	]);
	return {
		...anywhere,
		...Object.fromEntries(byColumn),
		s: () => hand.stack("hand"),
		" ": () => hand.stack("hand"),
		a: () => hand.liftAll(),
		u: () => hand.undo(),
		f: () => hand.finish(),
		h: () => app.send({ type: "hint" }),
		escape: () => hand.cancel(),
	};
}
