// Who is in the room, and what the host may do about it.
import { applying, counted, nameOf } from "../page/wording.js";
import { Board } from "../rules/board.js";
import { disc, smallBoard } from "./counters.js";
import { button, el, field, form, lineForm, marks, named, numberInput, select, tag, when } from "./dom.js";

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
		[row.role]: row.role !== "player",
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
	const opens = (/** @type {Row} */ row) => app.table.isHost || "board" in row;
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
		room.stand_in_for === me.seat &&
			button("Be the host again", () => app.send({ type: "hand_over", role: "host", seat: me.seat })),
		isLeader &&
			inRound &&
			picker(
				"Pass the lead to",
				seats.seats.filter((row) => canTakeOver(row) && row.seat !== me.seat),
				(seat) => app.send({ type: "hand_over", role: "leader", seat }),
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
	lineForm("Player with no device", "Add seat", (name) => app.send({ type: "add_seat", name })),
];

/** @param {App} app */
export function finder(app) {
	const { found } = app.table;
	return [
		lineForm("Somebody's name", "Find", (name) => app.send({ type: "find", name })),
		found && [el("p.note", `${found.count.toLocaleString("en")} found.`), list(app, found.seats)],
	];
}

/** @param {Row} row */
const canTakeOver = (row) => row.kind === "person" && row.status === "seated" && row.connected;

/** @param {string} text @param {Row[]} rows @param {(seat: number) => void} pick */
const picker = (text, rows, pick) =>
	rows.length > 0 &&
	form(
		".line",
		({ seat }) => pick(Number(seat)),
		field(
			text,
			select(
				rows.map((row) => [row.seat, row.name]),
				{ name: "seat" },
			),
		),
		el("button", "Give"),
	);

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
		body: [el("p.marks", marks(seatMarks(table, row))), board, table.isHost && hostControls(app, row)],
	};
};

/** @param {App} app @param {Row} row */
function hostControls(app, row) {
	const { room, me, seats, inRound, found } = app.table;
	const { seat } = row;
	/** A hall sends no news of a seat that was found, so ask again. @param {Wire.ClientFrame} command */
	const change = (command) => app.send(command) && (!found || app.send({ type: "find", name: row.name }));
	const order = (/** @type {Wire.ClientFrame} */ command) => change(command) && app.open(null);
	if (row.status === "removed") return button("Let back in", () => order({ type: "restore", seat }));
	const plays = row.role === "player";
	const takers = seats.seats
		.filter((other) => canTakeOver(other) && !other.playing && other.seat !== me.seat)
		.reverse();
	const isFree = row.kind === "person" && !row.connected;
	const giving = isFree && picker("Give this seat to", takers, (to) => order({ type: "give_seat", seat, to }));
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
			canTakeOver(row) &&
				seat !== me.seat &&
				button("Make host", () => order({ type: "hand_over", role: "host", seat })),
			canTakeOver(row) &&
				inRound &&
				seat !== room.leader?.seat &&
				button("Make leader", () => order({ type: "hand_over", role: "leader", seat })),
			seat !== me.seat && button("Remove", () => order({ type: "remove", seat })),
		),
	];
}
