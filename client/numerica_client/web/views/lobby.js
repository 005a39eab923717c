import { addressOf } from "../page/address.js";
import { copyText } from "../page/devices.js";
import { nameOf } from "../page/wording.js";
import { disc } from "./counters.js";
import { button, card, el, PRIMARY, tag } from "./dom.js";
import { rulesInAMinute } from "./help.js";
import { people } from "./people.js";
import { settings } from "./settings.js";

/** @typedef {import("../page/app.js").App} App */

/** The QR code, the room code and the address. @param {App["table"]} table */
export function invite(table) {
	const address = table.invite ?? addressOf(table.code);
	return el(
		".invite",
		tag("img.qr", { src: `qr.svg?invite=${encodeURIComponent(address)}`, alt: "QR code of the invite" }),
		el(
			".flow",
			el("p", "Scan to join room"),
			tag(
				"p.letters",
				{ role: "img", "aria-label": [...table.code].join(" ") },
				[...table.code].map((letter, index) => disc(letter, 1 + index * 2.8)),
			),
			el("p.address", address.slice(0, -table.code.length), el("wbr"), el("span", table.code)),
		),
	);
}

/** @param {App} app */
export function inviteMat(app) {
	const copy = () =>
		app.tell(copyText([...document.querySelectorAll(".address")].at(-1)) ? "Copied." : "Copy the selected address.");
	const screen = tag("a.button", { href: "#screen", target: "_blank" }, "Big screen");
	return el(".felt.mat", invite(app.table), el(".actions", button("Copy invite", copy), screen));
}

/**
 * What comes next, for the host to start and the others to wait for.
 * @param {App} app @param {string} text @param {() => void} start
 */
export const starter = (app, text, start) =>
	el(
		".starter",
		app.table.isHost ? button(text, start, PRIMARY) : el("p", `Waiting for ${nameOf(app.table.room.host)} to start.`),
	);

/** @param {App} app */
export function lobby(app) {
	const rules = card("The rules in a minute", rulesInAMinute(app.table.rules.game));
	return el(
		"main.pair",
		el(".flow", inviteMat(app), card("At the table", people(app))),
		el(".flow", card("Settings", settings(app)), !app.table.isHost && rules),
		starter(app, "Start", () => app.send({ type: "start" })),
	);
}
