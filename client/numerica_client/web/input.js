// Takes the browser's taps and keys to the guard, and lets through only those that were meant.
import { actionOf } from "./keys.js";
import { TEXT_FIELDS } from "./page/guard.js";

/** @typedef {import("./page/visit.js").Visit} Visit */

/** @param {Event} event */
function swallow(event) {
	event.preventDefault();
	event.stopPropagation();
}

/** Whether the browser itself presses a control or closes a sheet on this key. @param {KeyboardEvent} event */
function pressesControl({ key, target, isComposing }) {
	if (isComposing || !(target instanceof Element)) return false;
	if (key === " ") return target.matches("button, summary, input") && !target.matches(TEXT_FIELDS);
	return key === "Escape" || (key === "Enter" && target.matches("button, summary, input, a"));
}

/** @param {Visit} visit @param {KeyboardEvent} event */
function keyDown({ app, guard }, event) {
	// A browser's autofill sends this event without any key.
	if (!event.key) return;
	const action = app && actionOf(app, event);
	if (!guard.allowsKey(event, !!action || pressesControl(event))) return swallow(event);
	if (!action) return;
	event.preventDefault();
	action();
}

/** @param {Visit} visit @param {MouseEvent} event */
function click({ guard }, event) {
	if (!guard.allowsClick(event)) swallow(event);
	// A mouse must not leave a button to swallow the space key.
	if (event.detail && event.target instanceof Element) event.target.closest("button")?.blur();
}

/** @param {Visit} visit */
export function listenForInput(visit) {
	addEventListener("pointerdown", (event) => visit.guard.pointerDown(event), true);
	addEventListener("click", (event) => click(visit, event), true);
	addEventListener("keydown", (event) => keyDown(visit, event), true);
}
