// Turning an offer and its answers into a command.
import { csvSeparator } from "../common/browser-features.js";

/**
 * Resolves to whether the server carried it out.
 * @param {App} app @param {Wire.Offer} offer @param {Wire.Named} [who] @param {Values} [values]
 */
export function sendOffer(app, offer, who, values) {
	const { table } = app;
	const separator = offer.action === "save_csv" ? csvSeparator() : undefined;
	const by_ticket = offer.command.type === "export" || undefined;
	/** @type {unknown} */
	const command = { call: table.call?.call ?? 0, ...offer.command, seat: who?.seat, separator, by_ticket, ...values };
	const outcome = app.request(/** @type {Wire.ClientFrame} */ (command));
	// A hall sends no news of a seat that it does not list, so ask again.
	if (who && !table.isListed(who.seat)) app.send({ type: "find", name: who.name });
	return outcome;
}
