// News for me alone. Unlike a toast, it stays until I have had the chance to read it.

const MOST = 3;
const READING_MS = 8000;

export class Notes {
	/** @type {{text: string, at: number}[]} */ shown = [];

	/** @param {string} text */
	add(text) {
		this.shown = [...this.shown.filter((note) => note.text !== text), { text, at: performance.now() }].slice(-MOST);
	}

	dismiss() {
		this.shown = [];
	}

	/** Somebody who places a counter is looking at the page, and has seen what has been on it for a while. */
	dismissOld() {
		this.shown = this.shown.filter(({ at }) => performance.now() < at + READING_MS);
	}
}
