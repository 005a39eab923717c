// Who is in the room.
import { disc } from "../common/counters.js";
import { el, marks, named, tag, when } from "../common/dom.js";
import { lineForm } from "../common/line-form.js";
import { applying, counted } from "../common/wording.js";
import { offerButton, offerButtons, sendOffer } from "../offers/offer-buttons.js";
import { seatButton } from "./seat-sheet.js";

/** @param {Wire.Named} who */
export const badge = ({ seat, name }) => disc([...name][0].toUpperCase(), seat * 0.38, { "aria-hidden": true });

/** @param {Table} table @param {Wire.SeatRow} row */
export const seatMarks = ({ room, me, inRound }, row) =>
	marks(
		applying({
			you: row.seat === me.seat,
			host: row.seat === room.host.seat,
			leader: inRound && row.seat === room.leader?.seat,
			[row.screen ? "big screen" : row.role]: row.role !== "player",
			[`${row.level} bot`]: row.kind === "bot" && !row.name.toLowerCase().includes(`${row.level} bot`),
			"real set": row.kind === "no_device",
			[`team ${row.team}`]: room.settings.partners !== "off" && row.team,
			[`${row.extra_time} s extra`]: row.extra_time,
			[row.status]: row.status !== "seated",
			"plays next round": inRound && row.role === "player" && row.status === "seated" && !row.playing,
			away: row.kind === "person" && row.status === "seated" && !row.connected,
		}),
	);

/** @param {App} app @param {Wire.SeatRow[]} rows */
function list(app, rows) {
	const items = rows.map((row) => {
		const inside = [badge(row), named(row), seatMarks(app.table, row)];
		return tag(`li${when("gone", row.status !== "seated")}`, { key: row.seat }, seatButton(app, row, inside));
	});
	return el("ul.people", items);
}

/** @param {App} app */
export function people(app) {
	const { table } = app;
	const { seats, me } = table;
	const watching = seats.watchers ? `, ${seats.watchers.toLocaleString("en")} watching` : "";
	const myTeam = table.offer("set_team", me.seat);
	return [
		el("p.note", counted(seats.players, "player"), watching, table.isHall && ". The latest to arrive:"),
		list(app, seats.seats.some(({ seat }) => seat === me.seat) ? seats.seats : [...seats.seats, me]),
		el(".row", myTeam && offerButton(app, myTeam, me), offerButtons(app, "add_bot", "add_seat")),
	];
}

/** @param {App} app */
export function finder(app) {
	const { found } = app.table;
	const offer = app.table.offer("find");
	return [
		offer && lineForm(app, offer.label, "Find", (name) => sendOffer(app, offer, undefined, { name })),
		found && [el("p.note", `${found.count.toLocaleString("en")} found.`), list(app, found.seats)],
	];
}

/** @type {Sheet} */
export const peopleSheet = (app) => ({ title: "People", body: [people(app), finder(app)] });
