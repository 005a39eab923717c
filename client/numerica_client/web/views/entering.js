// The scores of those who play with a real set, which the host or the caller enters and corrects.
import * as questions from "../page/questions.js";
import { nameOf, waitingFor } from "../page/wording.js";
import { label } from "../rules/board.js";
import { canEnter } from "../seat/permissions.js";
import { askFirst } from "./confirming.js";
import { button, card, el, field, form, select, tag } from "./dom.js";

/** @typedef {import("../page/app.js").App} App */

/** @param {App} app */
export function entering(app) {
	const { table } = app;
	if (!canEnter(table)) return el("main.narrow", card("The round is over", el("p", waitingFor(table))));
	const { to_enter, round } = table.room;
	const skip = () => askFirst(app, questions.skipEntries(to_enter), () => app.send({ type: "skip_entries" }));
	const entered = realSets(table).filter((row) => !to_enter.some(({ seat }) => seat === row.seat));
	return el(
		"main.narrow",
		el("p", "Enter the number on top of each stack."),
		to_enter.map((who) => tag("div", { key: who.seat }, card(nameOf(who), entryForm(app, who, round)))),
		entered.map((who) => entryButton(app, who)),
		button("Tally without them", skip),
	);
}

/** @param {App["table"]} table */
const realSets = ({ seats }) => seats.seats.filter((row) => row.kind === "no_device" && row.playing);

/** Opens a real set's score, to enter or correct it. @param {App} app @param {Wire.Named & {kind: string}} who */
export function entryButton(app, who) {
	const { table } = app;
	const isAwaited = table.room.phase === "playing" || table.room.to_enter.some(({ seat }) => seat === who.seat);
	const text = `${isAwaited ? "Enter" : "Correct"} ${nameOf(who)}'s score`;
	return who.kind === "no_device" && canEnter(table) && button(text, () => app.open(entrySheet(who, table.room)));
}

/** @param {Wire.Named} who @param {Wire.RoomState} room @returns {import("../page/app.js").Sheet} */
function entrySheet(who, room) {
	let { round } = room;
	const rounds = Array.from({ length: round }, (_, index) => [index + 1, index + 1]);
	return (app) => {
		/** @type {import("./dom.js").Handler} */
		const onChange = ({ currentTarget }) => {
			round = Number(currentTarget.value);
			app.redraw();
		};
		return {
			title: `${nameOf(who)}'s top numbers`,
			body: [
				app.table.isTallied && rounds.length > 1 && field("Round", select(rounds, { value: round, onChange })),
				entryForm(app, who, round),
			],
		};
	};
}

/** @param {App} app @param {Wire.Named} who @param {number} round */
function entryForm(app, who, round) {
	const { rules, room, tally, isTallied } = app.table;
	const { seat } = who;
	const known = tally?.round === round && isTallied ? tally.scores.find((row) => row.seat === seat)?.tops : null;
	const choices = rules.sequences.map((sequence) => [0, ...sequence].slice(rules.starters));
	// With the tallied numbers in the key, somebody else's correction replaces what I had chosen.
	const draftKey = (/** @type {number} */ stack) => `top ${room.match} ${round} ${seat} ${stack} ${known}`;
	const tops = choices.map(([lowest], stack) => Number(app.drafts.get(draftKey(stack)) ?? known?.[stack] ?? lowest));
	const pickers = choices.map((numbers, stack) =>
		select(
			numbers.map((top) => [top, top ? label(rules, top) : "–"]),
			{
				value: tops[stack],
				"aria-label": `Stack ${stack + 1}`,
				onChange: ({ currentTarget }) => {
					app.drafts.set(draftKey(stack), currentTarget.value);
					app.redraw();
				},
			},
		),
	);
	const send = () => app.send({ type: "enter", seat, tops, round: isTallied ? round : null });
	return form(
		".flow",
		() => askFirst(app, questions.enter(rules, who, tops, round), send),
		el(".line", pickers),
		el("output", questions.entrySum(rules, who, tops)),
		el("button.primary", "Enter"),
	);
}
