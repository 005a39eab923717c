// What every page of the archive has: the bar, the way back to the room, a sheet, and requests.
import { loadStyles } from "../common/browser-features.js";
import { dialog } from "../common/dialog.js";
import { button, el, PRIMARY, tag } from "../common/dom.js";
import { isolated } from "../common/wording.js";
import { codeInAddress } from "../join/page-address.js";
import { currentPlayer } from "../player/saved-players.js";
import { Refusal } from "../rules/board.js";
import { call } from "./api.js";
import { Fetched } from "./fetched.js";

const POLL_MS = 2000;
const REFRESH_MS = 20_000;
const TOAST_MS = 5000;

export const styled = loadStyles(new URL("archive.css", import.meta.url));

/** @typedef {() => {title: string, body: Child}} PageSheet */

export class Page {
	title = "";
	player = currentPlayer();
	/** @type {PageSheet | null} */ sheet = null;
	#problem = "";
	#toast = "";
	#toastTimer = 0;
	#isBusy = false;
	#closing = new AbortController();

	/** @param {Session} session @param {Router} router */
	constructor(session, router) {
		this.session = session;
		this.router = router;
		this.redraw = session.redraw;
	}

	/** @returns {{note: Child, links: Child, main: Child}} */
	content() {
		throw new Error("Each page draws its own content.");
	}

	/** For what a constructor cannot do, since a subclass's fields are not there yet. */
	begin() {}

	/** Whatever else decides what its controls mean. @returns {unknown[]} */
	get view() {
		return [];
	}

	/** What its keys do. @returns {import("../input/keys.js").Keys} */
	get keys() {
		return {};
	}

	close() {
		this.#closing.abort();
	}

	get isClosed() {
		return this.#closing.signal.aborted;
	}

	/**
	 * Keeps up with what others do meanwhile. If another tab changes who uses this device, the page starts afresh.
	 * @param {() => unknown} refresh
	 */
	keepFresh(refresh = () => {}) {
		const { signal } = this.#closing;
		const look = () => document.hidden || refresh();
		const timer = setInterval(look, REFRESH_MS);
		signal.addEventListener("abort", () => clearInterval(timer));
		addEventListener("visibilitychange", look, { signal });
		addEventListener("storage", () => currentPlayer()?.key === this.player?.key || this.router.follow(), { signal });
	}

	/** Opens another page in place of this one, so that Back does not return to a form that was sent. @param {string} hash */
	replaceWith(hash) {
		if (this.isClosed) return;
		history.replaceState(null, "", hash);
		this.router.follow();
	}

	/** @template T @param {string} path @returns {Promise<T>} */
	get(path) {
		return call(this.player, "GET", path);
	}

	/** @template T @param {() => Promise<T>} get */
	fetched(get) {
		return new Fetched(get, this.redraw);
	}

	/** Carries out what somebody asked for, one thing at a time, and shows a refusal. @param {() => Promise<unknown>} action */
	async attempt(action) {
		if (this.#isBusy) return this.tell("Still waiting for the server…");
		this.#isBusy = true;
		this.#problem = "";
		this.redraw();
		try {
			await action();
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			if (this.sheet) this.#problem = error.message;
			else this.tell(error.message);
		} finally {
			this.#isBusy = false;
			this.redraw();
		}
	}

	/** Asks for news while it is awaited, up to `most` times. @param {() => unknown} isAwaited @param {() => Promise<unknown>} ask */
	async poll(isAwaited, ask, most = 60) {
		for (let tries = 0; tries < most && isAwaited(); tries++) {
			await new Promise((resolve) => setTimeout(resolve, POLL_MS));
			if (this.isClosed || !isAwaited()) return;
			// What is on the page stays true, so one failure needs no message.
			await ask().catch((error) => error instanceof Refusal || Promise.reject(error));
			this.redraw();
		}
	}

	/** @param {PageSheet | null} sheet */
	open(sheet) {
		this.sheet = sheet;
		this.#problem = "";
		this.redraw();
	}

	/** @param {string} title @param {string} text @param {string} verb @param {() => Promise<unknown>} action */
	confirm(title, text, verb, action) {
		const agree = button(verb, () => this.attempt(action), PRIMARY);
		this.open(() => ({ title, body: [el("p", text), el(".row", this.cancelButton(), agree)] }));
	}

	cancelButton() {
		return button("Cancel", () => this.open(null), { autofocus: true });
	}

	/** @param {string} text */
	tell(text) {
		clearTimeout(this.#toastTimer);
		this.#toast = text;
		if (text) this.#toastTimer = setTimeout(() => this.tell(""), Math.max(TOAST_MS, 70 * text.length));
		this.redraw();
	}

	/** Leaves the archive for a room. @param {string} code Empty for a new one. @param {() => void} arrive */
	enterRoom(code, arrive) {
		this.session.moveTo(code);
		this.router.follow();
		arrive();
	}

	draw() {
		const { sheet, session } = this;
		const { note, links, main } = this.content();
		const code = codeInAddress();
		const room = session.app?.table.room.challenge || session.app?.solo?.isAlone ? "game" : "room";
		const back = tag("a.button", { href: "#" }, code ? `Back to ${room}` : "Front page");
		const ways = tag("nav", { "aria-label": "Other pages" }, links, back);
		const news = el(
			".news",
			tag("p.toast", { role: "status" }, isolated(this.#toast)),
			tag("p.ignored", { role: "status" }, session.guard.message),
		);
		const waiting =
			session.app?.table.board?.hand && `Your counter is waiting${room === "room" ? ` in room ${code}` : ""}.`;
		const problem = tag("p.alert", { role: "alert" }, isolated(this.#problem));
		return [
			el("header.archive", el("hgroup", el("h1", this.title), el("p.note", note)), ways),
			waiting && tag(".notes", { role: "alert" }, waiting, tag("a.button", { href: "#" }, "Play")),
			main,
			sheet ? dialog(sheet, sheet(), () => this.sheet === sheet && this.open(null), problem, news) : news,
		];
	}
}
