// The big screen: for a TV or a projector, read from across the room and never scrolled.
import { canSpeak } from "../common/browser-features.js";
import { calledCounter, callsSoFar, clock, logo } from "../common/counters.js";
import { button, card, el, named, tag } from "../common/dom.js";
import { counted, nameOf, waitingFor } from "../common/wording.js";
import { invite, reachNote } from "../lobby/invite.js";
import { settingsSummary } from "../lobby/settings.js";
import { badge } from "../people/people-list.js";
import { rulesText } from "../room/help.js";
import { standings } from "../round/standings.js";
import { podium } from "../tally/podium.js";
import { scoreList, tallyNotes } from "../tally/tally-screen.js";

const ARRIVALS = 18;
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
		table.inRound ? round(table) : table.tally ? result(table, table.tally) : lobby(table),
	];
}

/** @param {Table} table */
function lobby(table) {
	const { seats, room } = table;
	const arrivals = seats.seats
		.filter((row) => row.status === "seated" && row.role === "player")
		.slice(-ARRIVALS)
		.reverse();
	return el(
		"main.big-main.big-lobby",
		el(
			".felt.mat",
			invite(table),
			reachNote(table),
			el("h2", `${counted(seats.players, "player")}. Waiting for ${nameOf(room.host)} to start.`),
			el(
				"ul.arrivals",
				arrivals.map((row) => tag("li", { key: row.seat }, badge(row), named(row))),
			),
			settingsSummary(table),
		),
		card("How to play", rulesText(table.rules)),
	);
}

/** @param {Table} table */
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
		"main.big-main",
		el(".felt.mat", el(".strip", calledCounter(table), words), callsSoFar(table)),
		el(".side", card("Standings", standings(table, ROWS)), invite(table)),
	);
}

/** @param {Table} table @param {Wire.Tally} tally */
const result = (table, tally) =>
	el(
		"main.big-main",
		el(".felt.mat", podium(tally), el("div", tallyNotes(table, tally))),
		el(".side", card("Tally", scoreList(table, tally, undefined, tally.scores.slice(0, ROWS))), invite(table)),
	);
