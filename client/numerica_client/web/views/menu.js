// All that is not needed on every call.
import { button, el, PRIMARY } from "./dom.js";
import { helpSheet } from "./help.js";
import { leadingButtons } from "./leading.js";
import { inviteMat } from "./lobby.js";
import { people } from "./people.js";
import { speechButton } from "./screen.js";
import { settings } from "./settings.js";
import { downloads, scores } from "./tally.js";

/** @typedef {import("../page/app.js").Sheet} Sheet */

/** @param {string} title @param {string} consequence @param {Wire.ClientFrame} command @returns {Sheet} */
const confirming = (title, consequence, command) => (app) => ({
	title: `${title}?`,
	body: [
		el("p", consequence),
		el(
			".row",
			button("Cancel", () => app.open(null)),
			button(title, () => app.send(command) && app.open(null), PRIMARY),
		),
	],
});

const ending = confirming("End the match", "The scores so far stand, and an unfinished round is dropped.", {
	type: "end_match",
});
const leaving = confirming(
	"Leave the room",
	"Your scores stay, but your seat is gone. To come back later, just close this tab.",
	{ type: "leave" },
);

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
			isHost && (inRound || room.phase === "between") && opener("End the match", ending),
			opener("Leave the room", leaving),
		),
	};
}
