// One line to type and its button. The text is kept in the app, so it outlasts a closed sheet and a new round.
import { el, form, tag } from "./dom.js";

/**
 * @param {App} app @param {string} label @param {string} verb
 * @param {(text: string) => Promise<boolean>} submit If it is refused, the text comes back.
 * @param {{autofocus?: boolean, typeOver?: boolean}} options With `typeOver`, typing replaces text that was kept.
 */
export function lineForm(app, label, verb, submit, { autofocus = false, typeOver = false } = {}) {
	const { drafts } = app;
	/** @param {Record<string, string>} values @param {HTMLFormElement} element */
	const send = async ({ text }, element) => {
		drafts.delete(label);
		app.redraw();
		if (await submit(text)) return;
		const typedSince = drafts.get(label);
		if (typeOver && typedSince) return;
		drafts.set(label, typedSince ? `${text} ${typedSince}` : text);
		app.redraw();
		// After the redraw, which puts the text back.
		if (typeOver) queueMicrotask(() => element.querySelector("input")?.select());
	};
	const input = tag("input", {
		name: "text",
		required: true,
		autocomplete: "off",
		"aria-label": label,
		placeholder: label,
		value: drafts.get(label) ?? "",
		onInput: ({ currentTarget }) => drafts.set(label, currentTarget.value),
		autofocus,
		onFocus: ({ currentTarget }) => typeOver && currentTarget.select(),
	});
	return form(".line", send, input, el("button", verb));
}
