// Opens the page of the archive that the address names. It lies over the room, whose link stays up meanwhile.
import { button, el, tag } from "../common/dom.js";
import { archiveRoute, isBigScreen } from "../join/page-address.js";
import { isLockedOut } from "../player/saved-players.js";

const NOT_LOADED = "This page could not be loaded, since the server cannot be reached or has been updated.";

/** @param {import("../join/page-address.js").Route} route */
function pagesFor({ page }) {
	if (!page) return import("./pages.js");
	if (page === "learn") return import("../learn/learn-page.js");
	if (page === "puzzles") return import("../puzzles/puzzles-page.js");
	return /^(club|card)/.test(page) ? import("../clubs/pages.js") : import("../challenges/pages.js");
}

export class Router {
	/** Whether the address names a page of the archive. */ isActive = false;
	/** @type {Page | undefined} */ page;
	#hasFailed = false;
	#visits = 0;
	#session;

	/** @param {Session} session */
	constructor(session) {
		this.#session = session;
		// A scanned card opens a new tab, and the last pupil's game must not stay open beside it.
		addEventListener("storage", () => session.app && !isBigScreen && isLockedOut() && session.leaveFor("#clubs"));
	}

	async follow() {
		const [route, visit] = [archiveRoute(), ++this.#visits];
		if (route?.link !== undefined) history.replaceState(null, "", "#me");
		if (route?.page === "card") history.replaceState(null, "", "#clubs");
		this.page?.close();
		this.page = undefined;
		this.isActive = !!route;
		this.#hasFailed = false;
		this.#session.app?.open(null);
		this.#session.redraw();
		if (!route) return;
		// Most players never come here, so the first page does without these files.
		const pages = await pagesFor(route).catch(() => null);
		await pages?.styled;
		if (visit !== this.#visits) return;
		this.page = pages?.pageFor(route, this.#session, this);
		this.page?.begin();
		this.#hasFailed = !pages;
		this.#session.redraw();
	}

	draw() {
		const failure = [
			tag("p.alert", { role: "alert" }, NOT_LOADED),
			el(
				".row",
				tag("a.button", { href: "#" }, "Back"),
				button("Reload", () => location.reload()),
			),
		];
		return this.page?.draw() ?? el("main.narrow", this.#hasFailed ? failure : el("p.note", "Loading…"));
	}
}
