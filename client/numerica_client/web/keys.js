// The terminal's keys.
import { COLUMNS, STACKS } from "./rules/board.js";
import { chatSheet } from "./views/chat.js";
import { helpSheet } from "./views/help.js";
import { draw, goOn } from "./views/leading.js";

/**
 * The key's name on a US keyboard. Latin letters go by their label, and other keys by their position, so that a
 * Russian layout works, and so do the digits of AZERTY without Shift.
 * @param {KeyboardEvent} event
 */
function usKey({ key, code, shiftKey }) {
	const typed = key.normalize("NFKC").toLowerCase();
	if (/^[a-z\d? ]$/.test(typed)) return typed;
	return code.match(shiftKey ? /^Key(.)$/ : /^(?:Key|Digit)(.)$/)?.[1].toLowerCase() ?? typed;
}

/** What a key does here, if anything. @param {import("./page/app.js").App} app @param {KeyboardEvent} event */
export function actionOf(app, event) {
	const target = /** @type {Element} */ (event.target);
	if (app.sheet || event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select")) return undefined;
	// Space belongs to a button that was reached by keyboard.
	if (event.key === " " && target.matches(":is(button, summary):not(.board *)")) return undefined;
	return actions(app)[usKey(event)];
}

/** @param {import("./page/app.js").App} app @returns {Record<string, (() => void) | undefined>} */
function actions(app) {
	const { hand, table } = app;
	const anywhere = {
		d: () => draw(app),
		g: () => goOn(app),
		t: () => app.open(chatSheet),
		"?": () => app.open(helpSheet),
		escape: () => (hand.choosing ? hand.cancel() : app.dismissNotes()),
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
	};
}
