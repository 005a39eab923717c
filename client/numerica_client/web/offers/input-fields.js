import { button, checkbox, el, field, numberInput, select, tag } from "../common/dom.js";
import { scoreSum } from "../common/wording.js";
import { label, numbersOf } from "../rules/board.js";

/** @typedef {(value: unknown) => void} Change */

/** @param {Wire.Input} ask @param {unknown} value */
export const choiceOf = ({ choices }, value) =>
	choices.find((one) => JSON.stringify(one.value) === JSON.stringify(value));

/** @param {Wire.Input} ask @param {unknown} value */
export const valueInWords = (ask, value) => choiceOf(ask, value)?.label ?? `${value} ${ask.range?.unit ?? ""}`.trim();

/** @param {Wire.Input} ask */
export const isSwitch = ({ choices }) => choices.length === 2 && choices.every(({ value }) => value === !!value);

/** A button for each choice. @param {Wire.Input} ask @param {Change} pick @param {(value: any) => boolean} [isInForce] */
export const choiceButtons = ({ choices }, pick, isInForce) =>
	el(
		".choices",
		choices.map(({ value, label, help }) =>
			button([el("bdi", label), " ", el("small", help)], () => pick(value), {
				key: label,
				"aria-pressed": isInForce?.(value),
			}),
		),
	);

/** With no `change`, the value is only shown. @param {App} app @param {Wire.Input} ask @param {unknown} value @param {Change} [change] */
export function inputField(app, ask, value, change) {
	const help = el("p.note", choiceOf(ask, value)?.help || ask.help);
	if (ask.kind === "tops" && change)
		return [help, topsFields(app.table.rules, /** @type {number[]} */ (value), change)];
	return el(
		"div",
		field(ask.label, change ? control(app, ask, value, change) : el("b", valueInWords(ask, value))),
		help,
	);
}

/** @param {App} app @param {Wire.Input} ask @param {unknown} value @param {Change} change */
function control(app, ask, value, change) {
	const { kind, range, name } = ask;
	const { rules } = app.table;
	/** @type {Props} */ const props = { required: true, "aria-label": ask.label };
	if (kind === "text")
		return tag("input", {
			...props,
			value: value ?? "",
			autofocus: true,
			onInput: (event) => change(event.currentTarget.value),
		});
	if (isSwitch(ask)) return checkbox(!!value, change);
	const inBox = numbersOf(rules).filter((number) => app.table.inBox(number));
	const choices =
		kind === "counter" ? inBox.map((value) => ({ value, label: label(rules, value), help: "" })) : ask.choices;
	const blank = choiceOf(ask, null);
	const bounds = { min: range?.least, max: range?.most, step: range?.whole ? 1 : "any" };
	const number = (/** @type {Props} */ more) => [
		numberInput(typeof value === "number" ? value : null, change, { ...props, ...bounds, ...more }),
		range?.unit,
	];
	if (range && choices.length === Number(!!blank)) return number({ required: !blank, placeholder: blank?.label });
	// A number that is not among the choices is typed into a field beside them.
	const otherKey = `other ${name}`;
	const chosen = choiceOf({ ...ask, choices }, value);
	const isOther = range && (app.drafts.has(otherKey) || (!chosen && value !== null));
	const options = choices.map((choice, index) => [index, choice.label]);
	if (range) options.push(["other", "another number…"]);
	if (!chosen && !isOther) options.unshift(["", "Choose…"]);
	/** @type {Handler} */
	const onChange = ({ currentTarget }) => {
		const choice = choices[Number.parseInt(currentTarget.value, 10)];
		app.drafts.delete(otherKey);
		if (choice) change(choice.value);
		else app.drafts.set(otherKey, "");
		app.redraw();
	};
	const selected = isOther ? "other" : chosen ? choices.indexOf(chosen) : "";
	return [
		select(options, { ...props, value: selected, onChange }),
		isOther && number({ "aria-label": `${ask.label}, as a number` }),
	];
}

/** The sum shows before it is sent, so that a slip can be seen. @param {Wire.RulesView} rules @param {number[]} tops @param {Change} change */
function topsFields(rules, tops, change) {
	const pickers = rules.sequences.map((sequence, stack) =>
		select(
			[0, ...sequence].slice(rules.starters).map((top) => [top, top ? label(rules, top) : "0"]),
			{
				value: tops[stack],
				"aria-label": `Stack ${stack + 1}`,
				onChange: ({ currentTarget }) =>
					change(tops.map((top, at) => (at === stack ? Number(currentTarget.value) : top))),
			},
		),
	);
	return [el(".line", pickers), el("output", `Score: ${scoreSum(rules, tops)}`)];
}
