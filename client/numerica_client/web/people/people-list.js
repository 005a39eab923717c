// Who is in the room.
import { disc } from "../common/counters.js";
import { el, named, tag, when } from "../common/dom.js";
import { lineForm } from "../common/line-form.js";
import { counted } from "../common/wording.js";
import { offerButton, offerButtons } from "../offers/offer-buttons.js";
import { sendOffer } from "../offers/send-offer.js";
import { seatMarks } from "./seat-marks.js";
import { seatButton } from "./seat-sheet.js";

/** @param {Wire.Named} who */
export const badge = ({ seat, name }) => disc([...name][0].toUpperCase(), seat * 0.38, { "aria-hidden": true });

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
