// The one sheet that asks before something that cannot be undone.
import { button, el, PRIMARY } from "./dom.js";

/** @typedef {import("../page/app.js").App} App */

/**
 * Cancel leads back to the sheet that was open. The question is withdrawn if the room's phase changes under it.
 * @param {App} app @param {import("../page/questions.js").Question} question
 * @param {() => unknown} act returns false if it could not be done @param {import("./dom.js").Child} [extra]
 */
export function askFirst(app, { title, text, yes }, act, extra) {
	const before = app.sheet;
	const answers = el(
		".row",
		button("Cancel", () => app.open(before), { autofocus: true }),
		button(yes, () => act() !== false && app.open(null), PRIMARY),
	);
	app.open(
		Object.assign(() => ({ title, body: [text && el("p", text), extra, answers] }), { phase: app.table.room.phase }),
	);
}
