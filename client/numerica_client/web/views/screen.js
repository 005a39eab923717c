// The big screen: for a TV or a projector, read from across the room and never scrolled.
import { canSpeak } from "../page/devices.js";
import { counted, nameOf, waitingFor } from "../page/wording.js";
import { calledCounter, callsSoFar, clock, logo } from "./counters.js";
import { button, card, el, named, tag } from "./dom.js";
import { rulesInAMinute } from "./help.js";
import { invite } from "./lobby.js";
import { badge } from "./people.js";
import { summary } from "./settings.js";
import { standings } from "./standings.js";
import { struckNote } from "./striking.js";
import { fairness, podium, scores, uncountedNote } from "./tally.js";

/** @typedef {import("../page/app.js").App} App */

const FACES = 18;
const ROWS = 8;

/** @param {App} app */
export const speechButton = (app) =>
	canSpeak && button("Speak the calls", () => app.toggleSpeech(), { "aria-pressed": app.speaks });

/** @param {App} app */
export function bigScreen(app) {
	const { table } = app;
	const fill = () =>
		document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
	return [
		el("header", logo(), el(".row", speechButton(app), document.fullscreenEnabled && button("Full screen", fill))),
		table.inRound ? round(table) : table.tally ? result(table, table.tally) : gathering(table),
	];
}

/** @param {App["table"]} table */
function gathering(table) {
	const { seats, room } = table;
	const faces = seats.seats
		.filter((row) => row.status === "seated" && row.role === "player")
		.slice(-FACES)
		.reverse();
	return el(
		"main.stage.gathering",
		el(
			".felt.mat",
			invite(table),
			el("h2", `${counted(seats.players, "player")}. Waiting for ${nameOf(room.host)} to start.`),
			el(
				"ul.faces",
				faces.map((row) => tag("li", { key: row.seat }, badge(row), named(row))),
			),
			summary(room),
		),
		card("The rules in a minute", rulesInAMinute(table.rules.game)),
	);
}

/** @param {App["table"]} table */
function round(table) {
	const { call, room } = table;
	const words = el(
		".words",
		el("p", `Round ${room.round} of ${room.rounds}`),
		el("h2", call ? `Call ${call.index} of ${table.callsInAll}` : "No call yet"),
		el("p.status", waitingFor(table, table.isHall ? 2 : 4)),
		clock(table),
	);
	return el(
		"main.stage",
		el(".felt.mat", el(".strip", calledCounter(table), words), callsSoFar(table)),
		el(".side", card("Standings", standings(table, ROWS)), invite(table)),
	);
}

/** @param {App["table"]} table @param {Wire.Tally} tally */
const result = (table, tally) =>
	el(
		"main.stage",
		el(".felt.mat", podium(tally), el("div", uncountedNote(tally), struckNote(tally), fairness(table, tally))),
		el(".side", card("Tally", scores(table, tally, tally.scores.slice(0, ROWS))), invite(table)),
	);
