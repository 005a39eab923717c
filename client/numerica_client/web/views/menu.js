// All that is not needed on every call.
import * as questions from "../page/questions.js";
import { askFirst } from "./confirming.js";
import { button, el } from "./dom.js";
import { helpSheet } from "./help.js";
import { leadingButtons } from "./leading.js";
import { inviteMat } from "./lobby.js";
import { people } from "./people.js";
import { speechButton } from "./screen.js";
import { settings } from "./settings.js";
import { downloads, scores } from "./tally.js";

/** @typedef {import("../page/app.js").Sheet} Sheet */

/** @type {Sheet} */
const lastTally = (app) => {
	const { table } = app;
	return {
		title: "Last tally",
		body: table.tally && [scores(table, table.tally, table.tally.scores, app), downloads(app)],
	};
};

/** @param {import("../page/app.js").App} app */
export function menuSheet(app) {
	const { isHost, inRound, room, tally } = app.table;
	const opener = (/** @type {string} */ text, /** @type {Sheet} */ sheet) => button(text, () => app.open(sheet));
	/** @param {questions.Question} question @param {Wire.ClientFrame} command */
	const asker = (question, command) => button(question.yes, () => askFirst(app, question, () => app.send(command)));
	return {
		title: "Menu",
		body: el(
			".menu",
			leadingButtons(app),
			opener("People", () => ({ title: "People", body: people(app) })),
			opener("Invite", () => ({ title: "Invite", body: inviteMat(app) })),
			opener("Settings", () => ({ title: "Settings", body: settings(app) })),
			opener("How to play", helpSheet),
			inRound && tally && opener("Last tally", lastTally),
			speechButton(app),
			isHost && (inRound || room.phase === "between") && asker(questions.endMatch(inRound), { type: "end_match" }),
			asker(questions.leave(), { type: "leave" }),
		),
	};
}
