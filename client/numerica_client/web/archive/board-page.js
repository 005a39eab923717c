// A page with a board of its own, for a lesson or a puzzle. It gives way when a round begins in the room beneath it.
import { loadStyles } from "../common/browser-features.js";
import { styled as frameStyled, Page } from "./page.js";

export const styled = Promise.all([frameStyled, loadStyles(new URL("../learn/learn.css", import.meta.url))]);

export class BoardPage extends Page {
	/** @type {string | undefined} The room's round when this page first saw it. */ #round;

	draw() {
		if (this.#hasRoundBegun()) queueMicrotask(() => this.#goBackToRoom());
		return super.draw();
	}

	#hasRoundBegun() {
		const table = this.session.app?.table;
		if (!table) return false;
		const round = `${table.room.match}:${table.room.round}`;
		this.#round ??= round;
		return table.room.phase === "playing" && (round !== this.#round || !!table.board);
	}

	#goBackToRoom() {
		this.replaceWith(location.pathname);
		this.session.app?.tell("The round has started.");
	}
}
