// Who is in the room, and what the host may do about it.

import * as questions from "../page/questions.js";
import { applying, counted, nameOf } from "../page/wording.js";
import { Board } from "../rules/board.js";
import { canEnter, canMakeHost, canMakeLeader, canRemove, takersOf } from "../seat/permissions.js";
import { askFirst } from "./confirming.js";
import { disc, smallBoard } from "./counters.js";
import { button, el, field, form, marks, named, numberInput, select, tag, when } from "./dom.js";
import { entryButton } from "./entering.js";
import { lineForm } from "./line-form.js";
import { strikeButton } from "./striking.js";

/** @typedef {import("../page/app.js").App} App */
/** @typedef {Wire.SeatRow} Row */

const LEVELS = [
	["club", "Club bot"],
	["leaflet", "Leaflet bot (easy)"],
	["expert", "Expert bot"],
];

/** @param {{seat: number, name: string}} who */
export const badge = ({ seat, name }) =>
	disc([...name][0].toUpperCase(), 1 + ((seat * 5) % 13), { "aria-hidden": true });

/** @param {App["table"]} table @param {Row} row */
const seatMarks = ({ room, me, inRound }, row) =>
	applying({
		you: row.seat === me.seat,
		host: row.seat === room.host.seat,
		leader: inRound && row.seat === room.leader?.seat,
		[row.screen ? "big screen" : row.role]: row.role !== "player",
		[`${row.level} bot`]: row.kind === "bot",
		"no device": row.kind === "no_device",
		[`team ${row.team}`]: room.settings.partners !== "off" && row.team,
		[`+${row.extra_time} s`]: row.extra_time,
		[row.status]: row.status !== "seated",
		"from the next round": inRound && row.role === "player" && row.status === "seated" && !row.playing,
		away: isAway(row),
	});

/** @param {Row} row */
const isAway = (row) => row.kind === "person" && row.status === "seated" && !row.connected;

/** @param {App} app @param {Row[]} rows */
function list(app, rows) {
	const opens = (/** @type {Row} */ row) =>
		app.table.isHost || "board" in row || (row.kind === "no_device" && canEnter(app.table));
	const inside = (/** @type {Row} */ row) => [badge(row), named(row), marks(seatMarks(app.table, row))];
	return el(
		"ul.people",
		rows.map((row) =>
			tag(
				`li${when("gone", row.status !== "seated")}`,
				{ key: row.seat },
				opens(row) ? button(inside(row), () => app.open(seatSheet(row))) : el("div", inside(row)),
			),
		),
	);
}

/** @param {App} app */
export function people(app) {
	const { seats, isHall, isHost, isLeader, room, me, inRound } = app.table;
	const picksTeam = room.settings.partners === "players" && me.role === "player" && !inRound;
	return [
		el(
			"p.note",
			`${counted(seats.players, "player")}${seats.watchers ? `, ${seats.watchers.toLocaleString("en")} watching` : ""}${isHall ? ". The latest to arrive:" : ""}`,
		),
		list(app, seats.seats),
		isHall && finder(app),
		picksTeam && teamField(me, "My team", (command) => app.send(command)),
		isLeader &&
			picker(
				"Pass the lead to",
				seats.seats.filter((row) => canMakeLeader(app.table, row)),
				(heir) =>
					askFirst(app, questions.passLead(heir), () =>
						app.send({ type: "hand_over", role: "leader", seat: heir.seat }),
					),
			),
		isHost && adders(app),
	];
}

/** @param {App} app */
const adders = (app) => [
	form(
		".line",
		({ level }) => app.send(/** @type {Wire.SentAddBot} */ ({ type: "add_bot", level })),
		select(LEVELS, { name: "level", "aria-label": "Level of the bot" }),
		el("button", "Add bot"),
	),
	lineForm(app, "Player with no device", "Add seat", (name) => app.request(() => ({ type: "add_seat", name }))),
];

/** @param {App} app */
export function finder(app) {
	const { found } = app.table;
	return [
		lineForm(app, "Somebody's name", "Find", (name) => app.request(() => ({ type: "find", name }))),
		found && [el("p.note", `${found.count.toLocaleString("en")} found.`), list(app, found.seats)],
	];
}

/** Nobody is chosen beforehand. @param {string} text @param {Row[]} rows @param {(row: Row) => void} pick */
function picker(text, rows, pick) {
	const options = [["", "Choose…"], ...rows.map((row) => [row.seat, row.name])];
	const submit = (/** @type {Record<string, string>} */ { seat }) => {
		const row = rows.find((row) => `${row.seat}` === seat);
		if (row) pick(row);
	};
	const choice = field(text, select(options, { name: "seat", required: true }));
	return rows.length > 0 && form(".line", submit, choice, el("button", "Give"));
}

/** @param {Omit<Row, "type">} row @param {string} text @param {(command: Wire.ClientFrame) => void} send */
const teamField = ({ seat, team }, text, send) =>
	field(
		text,
		numberInput(team, (team) => send({ type: "set_team", seat, team }), { min: 1, max: 99_999, placeholder: "Any" }),
	);

/** @param {Row | Wire.FoundRow} opened @returns {import("../page/app.js").Sheet} */
const seatSheet = (opened) => (app) => {
	const { table } = app;
	const row = [...table.seats.seats, ...(table.found?.seats ?? [])].find(({ seat }) => seat === opened.seat) ?? opened;
	const board = "board" in opened && opened.board && smallBoard(new Board(table.rules, opened.board));
	return {
		title: nameOf(row),
		body: [
			el("p.marks", marks(seatMarks(table, row))),
			board,
			entryButton(app, row),
			row.role === "player" && strikeButton(app, row),
			table.isHost && hostControls(app, row),
		],
	};
};

/** @param {App} app @param {Row} row */
function hostControls(app, row) {
	const { table } = app;
	const { room, inRound, found } = table;
	const { seat } = row;
	/** A hall sends no news of a seat that was found, so ask again. @param {Wire.ClientFrame} command */
	const change = (command) => app.send(command) && (!found || app.send({ type: "find", name: row.name }));
	const order = (/** @type {Wire.ClientFrame} */ command) => change(command) && app.open(null);
	/** @param {questions.Question} question @param {Wire.ClientFrame} command */
	const ask = (question, command) => askFirst(app, question, () => change(command));
	if (row.status === "removed") return button("Let back in", () => order({ type: "restore", seat }));
	const plays = row.role === "player";
	const giving = picker("Give this seat to", takersOf(table, row), (to) =>
		ask(questions.giveSeat(row, to), { type: "give_seat", seat, to: to.seat }),
	);
	if (row.status === "left") return giving;
	const extra = (/** @type {number | null} */ seconds) => change({ type: "extra_time", seat, seconds: seconds ?? 0 });
	return [
		plays && room.settings.partners !== "off" && !inRound && teamField(row, "Team", change),
		plays &&
			row.kind === "person" &&
			field("Extra seconds a call", numberInput(row.extra_time, extra, { min: 0, max: 600 })),
		giving,
		el(
			".row",
			canMakeHost(table, row) &&
				button("Make host", () => ask(questions.makeHost(row), { type: "hand_over", role: "host", seat })),
			canMakeLeader(table, row) && button("Make leader", () => order({ type: "hand_over", role: "leader", seat })),
			canRemove(table, row) && button("Remove", () => ask(questions.remove(row), { type: "remove", seat })),
		),
	];
}
