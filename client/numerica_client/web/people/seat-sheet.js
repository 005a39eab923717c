// One person: their board, and all that I am offered to do to their seat.
import { smallBoard } from "../common/counters.js";
import { button, el } from "../common/dom.js";
import { nameOf } from "../common/wording.js";
import { offerButton } from "../offers/offer-buttons.js";
import { Board } from "../rules/board.js";
import { seatMarks } from "./seat-marks.js";

/** @typedef {Wire.Named & {board?: Wire.BoardView | null}} Person */

/** Opens the sheet, if there may be anything on it. @param {App} app @param {Person} who @param {Child} inside */
export function seatButton(app, who, inside) {
	const { table } = app;
	const isKnown = !!table.seatRow(who.seat);
	const open = () => {
		// In a hall, only a search brings the offers for a seat that is not listed.
		if (!isKnown) app.send({ type: "find", name: who.name });
		app.open(seatSheet(who));
	};
	return who.board || !isKnown || table.offersAbout(who.seat).length ? button(inside, open) : el("div", inside);
}

/** @param {Person} who @returns {Sheet} */
const seatSheet = (who) => (app) => {
	const { table } = app;
	const row = table.seatRow(who.seat);
	const buttons = table.offersAbout(who.seat).map((offer) => offerButton(app, offer, who, { key: offer.action }));
	const board = who.board && smallBoard(new Board(table.rules, who.board));
	return { title: nameOf(who), body: [el("p.marks", row && seatMarks(table, row)), board, el(".menu", buttons)] };
};
