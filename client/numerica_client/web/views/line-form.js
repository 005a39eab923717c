// One line to type and its button. The text is kept in the app, so it outlasts a closed sheet and a new round.
import { el, form, tag } from "./dom.js";

/**
 * @param {import("../page/app.js").App} app @param {string} label @param {string} verb
 * @param {(text: string) => Promise<boolean>} submit If it is refused, the text comes back.
 */
export function lineForm(app, label, verb, submit, props = {}) {
	const { drafts } = app;
	const send = async (/** @type {Record<string, string>} */ { text }) => {
		drafts.delete(label);
		app.redraw();
		if (await submit(text)) return;
		drafts.set(label, [text, drafts.get(label)].filter(Boolean).join(" "));
		app.redraw();
	};
	const input = tag("input", {
		name: "text",
		required: true,
		autocomplete: "off",
		"aria-label": label,
		placeholder: label,
		value: drafts.get(label) ?? "",
		onInput: ({ currentTarget }) => drafts.set(label, currentTarget.value),
		...props,
	});
	return form(".line", send, input, el("button", verb));
}
