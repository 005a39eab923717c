// Buttons for what the server offers. Nothing else decides whether an action is shown.
import { csvSeparator } from "../common/browser-features.js";
import { button } from "../common/dom.js";
import { nameOf } from "../common/wording.js";
import { offerSheet } from "./offer-sheet.js";

/** A late press would act on a call that the person has not seen. */
const ABOUT_THE_CALL = ["go_on", "take_back"];

/** Sends an offer's command, after asking whatever it needs. @param {App} app @param {Wire.Offer} offer @param {Wire.Named} [who] */
export function takeOffer(app, offer, who) {
	if (offer.asks.length || offer.confirm) app.open(offerSheet(app, offer.action, who));
	else if (!ABOUT_THE_CALL.includes(offer.action) || app.guard.allowsAnswer()) sendOffer(app, offer, who);
}

/**
 * Resolves to whether the server carried it out.
 * @param {App} app @param {Wire.Offer} offer @param {Wire.Named} [who] @param {Values} [values]
 */
export function sendOffer(app, offer, who, values) {
	const { table } = app;
	const separator = offer.action === "save_csv" ? csvSeparator() : undefined;
	/** @type {unknown} */
	const command = { call: table.call?.call ?? 0, ...offer.command, seat: who?.seat, separator, ...values };
	const outcome = app.request(/** @type {Wire.ClientFrame} */ (command));
	// A hall sends no news of a seat that it does not list, so ask again.
	if (who && !table.isListed(who.seat)) app.send({ type: "find", name: who.name });
	return outcome;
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
