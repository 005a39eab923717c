// What a seated page shows besides the room itself: the open sheet, the toast and what is announced.
import { Refusal } from "../rules/board.js";
import { download, speak } from "./devices.js";
import { Hand } from "./hand.js";
import { announcement, callInWords } from "./wording.js";

/** @typedef {import("../seat/table.js").Table} Table */
/** @typedef {((app: App) => {title: string, body: import("../views/dom.js").Child}) & {isChat?: boolean}} Sheet */

const TOAST_MS = 4000;
const ANNOUNCED_LINES = 5;

export class App {
	/** @type {Sheet | null} */ sheet = null;
	/** @type {{key: number, words: string}[]} The latest lines for screen readers. */ announced = [];
	toast = "";
	unread = 0;
	speaks = false;
	hand = new Hand(this);
	#toastTimer = 0;
	/** @type {Wire.SentAskReview | Wire.SentAskSolution | null} What the open sheet waits for. */ #question = null;

	/** @param {import("../seat/connection.js").Connection} connection @param {() => void} redraw */
	constructor(connection, redraw) {
		this.connection = connection;
		this.redraw = redraw;
	}

	get table() {
		return /** @type {Table} */ (this.connection.table);
	}

	/** Shows a Refusal instead of throwing it, and returns whether there was none. @param {() => void} action */
	attempt(action) {
		this.redraw();
		try {
			action();
			return true;
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			this.tell(error.message);
			return false;
		}
	}

	/** @param {Wire.ClientFrame} command */
	send(command) {
		return this.attempt(() => this.connection.send(command));
	}

	/** @param {Sheet | null} sheet */
	open(sheet) {
		// The chat's own sheet has shown whatever came while it was open.
		if (sheet?.isChat || this.sheet?.isChat) this.unread = 0;
		this.sheet = sheet;
		this.#question = null;
		this.redraw();
	}

	/**
	 * Opens a sheet whose content comes when the server has worked it out.
	 * @param {"review" | "solve"} type @param {Sheet} sheet
	 */
	ask(type, sheet) {
		const known = type === "review" ? this.table.review : this.table.solution;
		if (!known && !this.send({ type })) return;
		this.open(sheet);
		this.#question = { type };
	}

	/** @param {string} text */
	tell(text) {
		clearTimeout(this.#toastTimer);
		this.toast = text;
		if (text) this.#toastTimer = setTimeout(() => this.tell(""), Math.max(TOAST_MS, 70 * text.length));
		this.redraw();
	}

	toggleSpeech() {
		this.speaks = !this.speaks;
		// Browsers let a page speak only if it first does so during a tap.
		speak(this.speaks ? "Speaking the calls" : "");
		this.redraw();
	}

	/** @param {import("../seat/table.js").Message} message */
	hear(message) {
		const { type } = message;
		const words = announcement(this.table, message);
		if (words) this.#announce(words);
		if (type === "call" || type === "taken_back" || type === "welcome") this.hand.changed();
		if (type === "call" && this.speaks) speak(callInWords(this.table.rules, message.number));
		if (type === "welcome" && this.#question) this.send(this.#question);
		if (type === "round" || (type === "error" && this.#question?.type === message.about)) this.open(null);
		if (type === "notice") this.tell(message.text);
		else if (type === "error" && message.code !== "out_of_order") this.tell(message.message);
		else if (type === "taken_back") this.tell(`Call ${message.index} was taken back.`);
		else if (type === "board" && message.why === "placed_for_you") this.tell("Your counter was placed for you.");
		else if (type === "chat" && message.seat !== this.table.me.seat) this.unread++;
		else if (type === "file") download(message.name, message.text);
	}

	/** @param {string} words */
	#announce(words) {
		const key = (this.announced.at(-1)?.key ?? 0) + 1;
		this.announced = [...this.announced, { key, words }].slice(-ANNOUNCED_LINES);
	}
}
