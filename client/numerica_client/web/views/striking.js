// Taking somebody out of a match's result, and putting them back.
import * as questions from "../page/questions.js";
import { counted, nameOf } from "../page/wording.js";
import { canStrike } from "../seat/permissions.js";
import { askFirst } from "./confirming.js";
import { button, el } from "./dom.js";

/** @typedef {import("../page/app.js").App} App */

/** @param {App} app @param {Wire.Named} who */
export function strikeButton(app, who) {
	const { table } = app;
	const { players = 0, struck = [], scores = [] } = table.tally ?? {};
	const isTheirs = (/** @type {Wire.Named} */ { seat }) => seat === who.seat;
	// A hall's tally lists only its top rows.
	const hasRow = scores.length < players ? !struck.some(isTheirs) : scores.some(isTheirs);
	const strike = () => app.send({ type: "strike", seat: who.seat, struck: true });
	const ask = () => askFirst(app, questions.strike(who), strike);
	return canStrike(table) && players > 1 && hasRow && button("Strike from the result", ask);
}

/** @param {Wire.Tally} tally */
export const struckNote = ({ struck = [] }) =>
	struck.length > 0 && el("p.note", `${counted(struck.length, "player")} struck from the result.`);

/** @param {App} app @param {Wire.Tally} tally */
export const putBackButtons = (app, { struck = [] }) =>
	canStrike(app.table) &&
	struck.map((who) =>
		button(`Put ${nameOf(who)} back`, () => app.send({ type: "strike", seat: who.seat, struck: false })),
	);
