// After the last call, while the tally waits for the scores of those who play with a real set.
import { card, el } from "../common/dom.js";
import { nameOf, waitingFor } from "../common/wording.js";
import { namedOfferButton, offerButtons } from "../offers/offer-buttons.js";
import { seatButton } from "../people/seat-sheet.js";

/** @param {App} app */
export function enterScoresScreen(app) {
	const { table } = app;
	const awaited = table.room.to_enter;
	const others = table.seats.seats.filter((row) => !awaited.some(({ seat }) => seat === row.seat));
	const buttons = (/** @type {Wire.Named[]} */ people) => people.map((who) => namedOfferButton(app, "enter", who));
	const entered = buttons(others).filter(Boolean);
	const unlisted = awaited.filter(({ seat }) => !table.seatRow(seat)).map((who) => seatButton(app, who, nameOf(who)));
	return el(
		"main.narrow",
		card("The round is over", el("p", waitingFor(table)), buttons(awaited), unlisted),
		entered.length > 0 && card("Entered already", entered),
		offerButtons(app, "skip_entries"),
	);
}
