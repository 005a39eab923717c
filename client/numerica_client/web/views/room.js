// A seated page: the bar, the screen of the room's phase, and the sheet over it.
import { isBigScreen } from "../page/address.js";
import { chatSheet } from "./chat.js";
import { button, el, iconButton, tag } from "./dom.js";
import { entering } from "./entering.js";
import { lobby } from "./lobby.js";
import { menuSheet } from "./menu.js";
import { playing, progressCards, watching } from "./play.js";
import { bigScreen } from "./screen.js";
import { tallied } from "./tally.js";

/** @typedef {import("../page/app.js").App} App */

/** @param {App} app */
export function room(app) {
	// A modal sheet makes the rest of the page inert, so the news moves into it.
	return [
		isBigScreen ? bigScreen(app) : [bar(app), !app.sheet && notes(app), phase(app)],
		app.sheet ? sheet(app, app.sheet) : news(app),
	];
}

/** @param {App} app */
function phase(app) {
	const { room, board, tally } = app.table;
	if (room.phase === "playing") return board ? playing(app, board) : watching(app);
	if (room.phase === "entering") return entering(app);
	return tally ? tallied(app, tally) : lobby(app);
}

/** @param {App} app */
function bar(app) {
	const { code, room, inRound, board, me } = app.table;
	const progress = () => app.open(() => ({ title: "This round", body: progressCards(app) }));
	const where = inRound && room.rounds !== 1 ? `Round ${room.round} of ${room.rounds}` : `Room ${code}`;
	const unread = !app.sheet?.isChat && app.unread > 0 && el("span.unread", app.unread);
	return el(
		"header",
		el("hgroup", el("h1", room.rules.game), el("p.note", el("bdi", me.name), ` · ${where}`)),
		board && iconButton("Standings and calls", "M5 20v-8M12 20V4M19 20v-5", progress),
		room.settings.chat && iconButton("Chat", "M4 5h16v11H10l-4 4v-4H4z", () => app.open(chatSheet), unread),
		iconButton("Menu", "M4 6h16M4 12h16M4 18h16", () => app.open(menuSheet)),
	);
}

/** @param {App} app */
function news({ connection, toast, announced, guard }) {
	const lines = announced.map(({ key, words }) => tag("p", { key }, words));
	return el(
		".news",
		tag("p.alert", { role: "alert" }, connection.link.status.message),
		tag("p.toast", { role: "status" }, toast),
		tag("p.ignored", { role: "status" }, guard.message),
		tag(".unseen", { role: "log" }, lines),
	);
}

/** @param {App} app */
function notes(app) {
	const lines = app.notes.shown.map(({ text }) => tag("p", { key: text }, text));
	const dismiss = button("OK", () => app.dismissNotes());
	return lines.length > 0 && tag(".notes", { role: "alert" }, el("div", lines), dismiss);
}

/** Closing it, rather than only removing it, gives the focus back. @param {HTMLDialogElement} dialog */
function showModal(dialog) {
	dialog.showModal();
	return () => dialog.close();
}

/** @param {App} app @param {import("../page/app.js").Sheet} content */
function sheet(app, content) {
	const { title, body } = content(app);
	const close = () => app.open(null);
	/** @type {import("./dom.js").Props} */
	const props = {
		key: content,
		"aria-label": title,
		ref: showModal,
		onClose: () => app.sheet === content && close(),
		onClick: ({ target, currentTarget }) => target === currentTarget && close(),
	};
	const head = el(".head", el("h2", title), iconButton("Close", "M6 6l12 12M18 6L6 18", close));
	const scrolled = tag(".flow", { tabIndex: 0, role: "group", "aria-label": title }, body);
	return tag("dialog", props, head, notes(app), scrolled, news(app));
}
