// Calling the next number: one button, or a pad of numbers when it comes from a real box.
import { boxed } from "../common/counters.js";
import { button, el, PRIMARY } from "../common/dom.js";
import { lineForm } from "../common/line-form.js";
import { waitingFor } from "../common/wording.js";
import { offerButtons, takeOffer } from "../offers/offer-buttons.js";
import { sendOffer } from "../offers/send-offer.js";
import { numbersOf, readNumber } from "../rules/board.js";

/** @param {App} app */
export function draw(app) {
	const offer = app.table.offer("draw");
	if (!offer) app.tell(cannotDraw(app.table));
	else if (offer.asks.length) app.open(numberPadSheet);
	else takeOffer(app, offer);
}

/** @param {Table} table */
const cannotDraw = (table) => `You cannot draw just now. ${waitingFor(table)}`;

/** It keeps its place between calls, so that the buttons beside it stay still. @param {App} app */
export function drawButton(app) {
	const offer = app.table.offer("draw");
	return button(offer?.label ?? "Draw", () => draw(app), { ...PRIMARY, disabled: !offer });
}

/** Numbers that are used up stay, since the refusal lists the calls among which the miscall is. @param {App} app */
export function numberPad(app) {
	const { table } = app;
	const offer = table.offer("draw");
	/** @param {number | undefined} number */
	const call = async (number) => {
		if (offer && number) return sendOffer(app, offer, undefined, { number });
		app.tell(number ? cannotDraw(table) : "Type the number on the counter that you drew.");
		return false;
	};
	const keys = numbersOf(table.rules).map((number) =>
		button(boxed(table, number), () => call(number), { disabled: !offer, class: table.inBox(number) ? "" : "gone" }),
	);
	return el(
		".number-pad",
		lineForm(app, "The number drawn", "Call", (text) => call(readNumber(text)), { autofocus: true, typeOver: true }),
		el(".box", keys),
	);
}

/** @param {App} app */
function numberPadSheet(app) {
	return { title: "Which number did you draw?", body: [numberPad(app), el(".row", offerButtons(app, "take_back"))] };
}
numberPadSheet.offer = (/** @type {Table} */ table) => table.offer("draw");
