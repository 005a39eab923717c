// Buttons for what the server offers. Nothing else decides whether an action is shown.
import { button } from "../common/dom.js";
import { nameOf } from "../common/wording.js";
import { offerSheet } from "./offer-sheet.js";
import { sendOffer } from "./send-offer.js";

/** A late press would act on a call that the person has not seen. */
const ABOUT_THE_CALL = ["go_on", "take_back"];

/** Sends an offer's command, after asking whatever it needs. @param {App} app @param {Wire.Offer} offer @param {Wire.Named} [who] */
export function takeOffer(app, offer, who) {
	if (offer.asks.length || offer.confirm) app.open(offerSheet(app, offer.action, who));
	else if (!ABOUT_THE_CALL.includes(offer.action) || app.guard.allowsAnswer()) sendOffer(app, offer, who);
}

/** @param {App} app @param {Wire.Offer} offer @param {Wire.Named} [who] @param {Props} [props] */
export const offerButton = (app, offer, who, props) => button(offer.label, () => takeOffer(app, offer, who), props);

/** Those of the named actions that are offered. @param {App} app @param {string[]} actions */
export const offerButtons = (app, ...actions) =>
	app.table
		.offersAbout()
		.filter(({ action }) => actions.includes(action))
		.map((offer) => offerButton(app, offer));

/** For a place that is about several people. @param {App} app @param {string} action @param {Wire.Named} who */
export function namedOfferButton(app, action, who) {
	const offer = app.table.offer(action, who.seat);
	return offer && button(`${offer.label}: ${nameOf(who)}`, () => takeOffer(app, offer, who));
}
