// What a seated page shows besides the room itself: the open sheet, the toast and what is announced.
import { ClubLink } from "../archive/club-link.js";
import { download, speak } from "../common/browser-features.js";
import { announcement, callInWords } from "../common/wording.js";
import { BoardControls } from "../round/board-controls.js";
import { Refusal } from "../rules/board.js";
import { keepPuzzles } from "../tally/review.js";
import { chatSheet } from "./chat.js";
import { cue } from "./cues.js";
import { menuOffers } from "./menu.js";
import { Notes } from "./personal-notes.js";
import { saveByTicket } from "./saving.js";

const TOAST_MS = 4000;
const ANNOUNCED_LINES = 5;
/** A move is checked before it is sent, so the server refuses it with these only if the game has moved on. */
const TOO_LATE = ["stale_call", "wrong_phase", "illegal_move"];

export class App {
	/** @type {Sheet | null} */ sheet = null;
	/** @type {{key: number, words: string}[]} The latest lines for screen readers. */ announced = [];
	/** @type {import("../solo/solo.js").Solo | undefined} Of a room that Play now opened. */ solo;
	/** The key of whoever has this seat. */ playerKey = "";
	toast = "";
	unread = 0;
	speaks = false;
	controls = new BoardControls(this);
	notes = new Notes();
	/** @type {Map<string, string>} What has been typed and not sent, by the field's label. */ drafts = new Map();
	#round = "";
	#toastTimer = 0;
	/** @type {Wire.SentAskReview | Wire.SentAskSolution | null} What the open sheet waits for. */ #question = null;

	/**
	 * @param {import("../connection/connection.js").Connection} connection
	 * @param {import("../input/guard.js").Guard} guard @param {() => void} redraw
	 */
	constructor(connection, guard, redraw) {
		this.connection = connection;
		this.guard = guard;
		this.redraw = redraw;
		this.clubLink = new ClubLink(redraw);
	}

	get table() {
		return /** @type {Table} */ (this.connection.table);
	}

	/** What decides which controls are on the page, where they are and what they mean. */
	get view() {
		const { table, sheet } = this;
		const { room, me } = table;
		const offered = [...menuOffers(table), ...table.offers.filter(({ seats }) => seats)].map(({ action }) => action);
		const inSheet = sheet?.offer ? sheet.offer(table)?.confirm : offered.join();
		const beneath = [
			this.solo?.waiting,
			room.phase,
			room.match,
			room.round,
			me.seat,
			this.controls.choosing,
			room.to_enter.length,
		];
		return [this.notes.shown.length, ...(sheet ? [sheet, inSheet] : beneath)];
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

	/** Resolves to whether the server carried the command out. @param {Wire.ClientFrame} command */
	request(command) {
		let outcome = Promise.resolve(false);
		this.attempt(() => {
			outcome = this.connection.request(command);
		});
		return outcome;
	}

	dismissNotes() {
		this.notes.dismiss();
		this.redraw();
	}

	/** @param {Sheet | null} sheet */
	open(sheet) {
		// The chat's own sheet has shown whatever came while it was open.
		if (sheet === chatSheet || this.sheet === chatSheet) this.unread = 0;
		this.sheet = sheet?.offer && !sheet.offer(this.table) ? null : sheet;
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
		this.open(Object.assign(sheet, { offer: (/** @type {Table} */ table) => table.offer(type) }));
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

	/** @param {Message} message */
	hear(message) {
		const { type } = message;
		if (type === "notice" && this.solo?.waiting) return;
		const words = announcement(this.table, message);
		if (words) this.#announce(words);
		if (type === "call" || type === "taken_back" || type === "welcome") this.guard.callChanged();
		if (type === "call" && this.speaks) speak(callInWords(this.table.rules, message.number));
		if (type === "call" || type === "tally") cue(type);
		if (type === "review" && this.table.review === message) keepPuzzles(this.playerKey, this.table.rules, message);
		if (type === "welcome") this.closeOutdatedSheet();
		if (type === "welcome" && this.#question) this.send(this.#question);
		if (type === "error" && this.#question && this.#question.type === message.about) this.open(null);
		if (type === "notice" && message.personal) this.notes.add(message.text);
		else if (type === "notice") this.tell(message.text);
		else if (type === "error" && message.id && TOO_LATE.includes(message.code)) this.notes.add(message.message);
		else if (type === "error" && message.code !== "out_of_order") this.tell(message.message);
		else if (type === "taken_back") this.tell(`Call ${message.index} was taken back.`);
		else if (type === "board" && message.why === "placed_for_you") this.tell("Your counter was placed for you.");
		else if (type === "chat" && message.seat !== this.table.me.seat) this.unread++;
		else if (type === "ticket") saveByTicket(this, message);
		else if (type === "file") download(message.name, message.text);
	}

	/** A sheet closes when its offer is withdrawn, and when a round starts, even if a lost link hid that. */
	closeOutdatedSheet() {
		const { match, round } = this.table.room;
		const isNewRound = this.#round !== `${match}:${round}`;
		this.#round = `${match}:${round}`;
		// Closing the chat on a typist would turn the rest of their sentence into moves.
		if (isNewRound && this.sheet !== chatSheet) this.open(null);
		if (this.sheet?.offer && !this.sheet.offer(this.table)) this.open(null);
	}

	/** @param {string} words */
	#announce(words) {
		const key = (this.announced.at(-1)?.key ?? 0) + 1;
		this.announced = [...this.announced, { key, words }].slice(-ANNOUNCED_LINES);
	}
}
