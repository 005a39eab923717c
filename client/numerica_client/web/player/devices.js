// The devices that are my player.
import { call } from "../archive/api.js";
import { dayOf } from "../archive/dates.js";
import { button, card, el, marks } from "../common/dom.js";
import { nameOf } from "../common/wording.js";
import { showLinkCode, typeCodeButton } from "./linking.js";
import { dropPlayer } from "./saved-players.js";

// Most browsers also claim to be those that follow them here.
const BROWSERS = { Edg: "Edge", OPR: "Opera", "Firefox|FxiOS": "Firefox", "Chrom|CriOS": "Chrome", Safari: "Safari" };
const SYSTEMS = { Android: "Android", iPhone: "iPhone", iPad: "iPad", Windows: "Windows", Mac: "Mac", Linux: "Linux" };

/** @param {Record<string, string>} names by the pattern that gives each away */
const inUserAgent = (names) => Object.entries(names).find(([pattern]) => navigator.userAgent.match(pattern))?.[1];

/** Labels this device the first time, so that my other devices can tell which it is. @param {Page} page @returns {Promise<Api.Me>} */
export async function getMe({ player }) {
	/** @type {Api.Me} */ const me = await call(player, "GET", "me");
	const label = [inUserAgent(BROWSERS) ?? "A browser", inUserAgent(SYSTEMS)].filter(Boolean).join(" on ");
	return me.devices.some((device) => device.this && !device.label) ? call(player, "PATCH", "me", { label }) : me;
}

/** @param {MyGamesPage} page @param {Player} player @param {Api.Me} me */
export function devicesCard(page, player, { devices }) {
	const items = devices.map((device) => {
		const name = device.label || "Unnamed device";
		const unlink = async () => {
			await call(player, "DELETE", `me/devices/${device.id}`);
			if (device.this) dropPlayer(player);
			page.open(null);
			page.refresh();
		};
		const ask = () =>
			page.confirm(
				device.this ? "Unlink this device?" : `Unlink ${nameOf({ name })}?`,
				"It will no longer see your games or play as you. Your games stay on your other devices.",
				"Unlink",
				unlink,
			);
		const who = el(
			"span.who",
			el("span", el("bdi", name), marks(device.this ? ["this device"] : [])),
			el("small", `Since ${dayOf(device.added)}`),
		);
		return el("li.line", who, devices.length > 1 && button("Unlink", ask));
	});
	const link = button("Link another device", () => page.attempt(() => showLinkCode(page, devices.length)));
	return card(
		"My devices",
		el("ul.flow.devices", items),
		el("p.note", "A linked phone, browser or terminal has the same games, and can take over your seat in mid round."),
		el(".row", link, typeCodeButton(page)),
	);
}
