import { h } from "../vendor/preact.js";

/**
 * An element with attributes.
 * @param {string} selector such as "p.note" @param {Props} props @param {Child[]} children
 */
export function tag(selector, props, ...children) {
	const [name, ...classes] = selector.split(".").filter((part, index) => part || !index);
	return h(name || "div", { class: classes.join(" ") || undefined, ...props }, ...children);
}

/** An element without. @param {string} selector @param {Child[]} children */
export const el = (selector, ...children) => tag(selector, {}, ...children);

/** A class for a selector, if it applies. @param {string} name @param {unknown} applies */
export const when = (name, applies) => (applies ? `.${name}` : "");

/** @param {Child} text @param {() => void} onClick @param {Props} props */
export const button = (text, onClick, props = {}) => tag("button", { type: "button", onClick, ...props }, text);

export const PRIMARY = { class: "primary" };

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => el("section.card", el("h2", title), ...children);

/** @param {string} text @param {Child} control */
export const field = (text, control) => el("label.field", el("span", text), control);

/** @param {(string | number)[][]} options each a value and its text @param {Props} props */
export const select = (options, props) =>
	tag(
		"select",
		props,
		options.map(([value, text]) => tag("option", { value, key: value }, text)),
	);

/**
 * @param {string} selector @param {(values: Record<string, string>, form: HTMLFormElement) => void} submit
 * @param {Child[]} children
 */
export function form(selector, submit, ...children) {
	/** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
	const onSubmit = (event) => {
		event.preventDefault();
		const values = Object.fromEntries(
			[...new FormData(event.currentTarget)].map(([name, value]) => [name, `${value}`]),
		);
		submit({ ...values, by: event.submitter?.getAttribute("value") ?? "" }, event.currentTarget);
	};
	return tag(`form${selector}`, { onSubmit }, ...children);
}

/**
 * Sends a number once it is whole and valid, and never overwrites what is being typed.
 * @param {number | null} value @param {(value: number | null) => void} change @param {Props} props
 */
export const numberInput = (value, change, props) =>
	tag("input", {
		...props,
		type: "number",
		ref: (/** @type {HTMLInputElement | null} */ input) => {
			if (input && input !== document.activeElement) input.value = `${value ?? ""}`;
		},
		onChange: ({ currentTarget: input }) => input.reportValidity() && change(input.value ? Number(input.value) : null),
	});

/** @param {{name: string}} who */
export const named = ({ name }) => el("bdi.name", name);

/** @param {string[]} words */
export const marks = (words) => words.map((word) => el("small.mark", word));

/** @param {string} label @param {string} path @param {() => void} onClick @param {Child} [badge] */
export const iconButton = (label, path, onClick, badge) =>
	tag(
		"button.icon",
		{ type: "button", onClick, title: label },
		tag("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, tag("path", { d: path })),
		el("span.unseen", label),
		badge,
	);

/** @param {boolean} checked @param {(checked: boolean) => void} change */
export const checkbox = (checked, change) =>
	tag("input", { type: "checkbox", checked, onChange: ({ currentTarget }) => change(currentTarget.checked) });
