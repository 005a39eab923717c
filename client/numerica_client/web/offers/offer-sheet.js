// The sheet for any offer: first the inputs that it asks for, then its question.
import { button, el, form, PRIMARY } from "../common/dom.js";
import { nameOf } from "../common/wording.js";
import { choiceButtons, choiceOf, inputField, isSwitch, valueInWords } from "./input-fields.js";
import { sendOffer } from "./send-offer.js";

/** @param {App} app @param {string} action @param {Wire.Named} [who] @returns {Sheet} */
export function offerSheet(app, action, who) {
	const before = app.sheet;
	const find = (/** @type {Table} */ table) => table.offer(action, who?.seat);
	const draftKey = (/** @type {string} */ name) => `${action} ${who?.seat} ${name}`;
	/** @type {Values} */ const chosen = {};
	let isSending = false;

	/** @type {Sheet} */
	const sheet = ({ table }) => {
		const offer = /** @type {Wire.Offer} */ (find(table));
		const values = presentValues(table, who, chosen);
		for (const { name } of offer.asks) values[name] = app.drafts.get(draftKey(name)) ?? values[name];
		const answers = () =>
			Object.fromEntries(offer.asks.map((ask) => [ask.name, answer(ask, { ...values, ...chosen })]));
		const send = async () => {
			if (isSending) return;
			isSending = true;
			const isDone = await sendOffer(app, offer, who, answers());
			isSending = false;
			if (!isDone) return;
			for (const { name } of offer.asks) app.drafts.delete(draftKey(name));
			if (app.sheet === sheet) app.open(before);
		};
		const submit = () => (offer.confirm ? app.open(questionSheet(app, action, who, answers())) : send());
		/** @param {Wire.Input} ask @param {unknown} value */
		const change = ({ name, kind }, value) => {
			chosen[name] = value;
			if (kind === "text") app.drafts.set(draftKey(name), `${value}`);
			app.redraw();
		};
		const [first, second] = offer.asks;
		const pick = (/** @type {unknown} */ value) => {
			change(first, value);
			submit();
		};
		const fields = offer.asks.map((ask) => inputField(app, ask, answers()[ask.name], (value) => change(ask, value)));
		const isOneChoice = first?.choices.length && !first.range && !second;
		return {
			title: who ? `${offer.label}: ${nameOf(who)}` : offer.label,
			body: isOneChoice
				? [el("p", first.label), choiceButtons(first, pick)]
				: form(".flow", submit, fields, el("button.primary", offer.label)),
		};
	};
	return find(app.table)?.asks.length ? Object.assign(sheet, { offer: find }) : questionSheet(app, action, who, {});
}

/** What a seat has now, so that its form opens on that. @param {Table} table @param {Wire.Named | undefined} who @param {Values} chosen @returns {Values} */
function presentValues(table, who, chosen) {
	const { tally, isTallied } = table;
	const row = who && table.seatRow(who.seat);
	const round = chosen.round ?? tally?.round;
	const scored = isTallied && round === tally?.round ? tally?.scores.find(({ seat }) => seat === who?.seat) : null;
	const tops = scored?.tops ?? table.rules.sequences.map((sequence) => sequence[table.rules.starters - 1] ?? 0);
	return { team: row?.team, seconds: row?.extra_time, round, tops };
}

/** A switch that was not touched is off, and an empty field is null. @param {Wire.Input} ask @param {Values} values */
const answer = (ask, values) => values[ask.name] ?? (isSwitch(ask) ? false : null);

/**
 * Cancel leads back to the sheet that was open.
 * @param {App} app @param {string} action @param {Wire.Named | undefined} who @param {Values} values @returns {Sheet}
 */
function questionSheet(app, action, who, values) {
	const before = app.sheet;
	const isStillChoice = (/** @type {Wire.Input} */ ask) =>
		ask.range || !ask.choices.length || choiceOf(ask, values[ask.name]);
	/** @param {Table} table */
	const find = (table) => {
		const offer = table.offer(action, who?.seat);
		return offer?.confirm && offer.asks.every(isStillChoice) ? offer : undefined;
	};
	/** @type {Sheet} */
	const sheet = ({ table }) => {
		const offer = /** @type {Wire.Offer} */ (find(table));
		const words = Object.fromEntries(offer.asks.map((ask) => [ask.name, valueInWords(ask, values[ask.name])]));
		if (who) words.name = who.name;
		// Split before the blanks are filled, since a name may hold a question mark.
		const [title, text] = `${offer.confirm}`
			.replace("? ", "?\n")
			.split("\n")
			.map((part) => part.replace(/{(\w+)}/g, (blank, key) => nameOf({ name: words[key] ?? blank })));
		const agree = () => {
			sendOffer(app, offer, who, values);
			if (app.connection.link.status.state === "up") app.open(null);
		};
		const cancel = button("Cancel", () => app.open(before), { autofocus: true });
		const saves = table.offersAbout().filter((each) => each.command.type === "export");
		const saveButtons = saves.map((save) => button(save.label, () => sendOffer(app, save)));
		const saving = action === "rematch" && el(".row", saveButtons);
		return { title, body: [text && el("p", text), saving, el(".row", cancel, button(offer.label, agree, PRIMARY))] };
	};
	return Object.assign(sheet, { offer: find });
}
