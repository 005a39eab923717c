// My board: as the server has stored it, with the moves on their way laid over it.
import { Refusal } from "../rules/board.js";

/** @typedef {Wire.SentMove | Wire.SentUndo | Wire.SentFinish} Sent */
/** @typedef {Omit<Wire.SentMove, "id" | "call"> | {type: "undo" | "finish"}} Intent */
/** @typedef {{board: Board, call: number, undoable: Wire.Move[], done?: boolean}} Position */

/** @param {Position} position @param {Sent} sent @returns {Position} */
function after({ board, call, undoable }, sent) {
	const isLift = sent.type === "move" && sent.from !== "hand";
	if (!isLift && sent.call !== call) throw new Refusal("That call is over.");
	if (sent.type === "move") {
		return { board: board.play([sent.from, sent.to]), call, undoable: [...undoable, [sent.from, sent.to]] };
	}
	if (sent.type === "finish") {
		board.checkFinish();
		return { board, call, undoable, done: true };
	}
	const last = undoable.at(-1);
	if (!last) throw new Refusal("There is no move of yours to undo in this call.");
	return { board: board.before(last), call, undoable: undoable.slice(0, -1) };
}

/**
 * One that no longer fits is passed over, until the server settles it.
 * @param {Position} position @param {Sent} sent
 */
function laidOver(position, sent) {
	try {
		return after(position, sent);
	} catch (error) {
		if (error instanceof Refusal) return position;
		throw error;
	}
}

export class Pending {
	/** @type {Position | null} */ stored = null;
	/** @type {Position | null} */ shown = null;
	#lastId;

	/** @param {Sent[]} unacked Those that an earlier page left. */
	constructor(unacked = []) {
		this.unacked = unacked;
		this.#lastId = unacked.at(-1)?.id ?? 0;
	}

	/** Shows it at once, and returns the command to send. @param {Intent} intent */
	add(intent) {
		if (!this.shown) throw new Refusal("You have no board to play on just now.");
		const sent = { ...intent, id: this.#lastId + 1, call: this.shown.call, after: this.unacked.at(-1)?.id ?? 0 };
		this.shown = after(this.shown, sent);
		this.unacked.push(sent);
		this.#lastId = sent.id;
		return sent;
	}

	/** @param {Position | null} position */
	store(position) {
		this.stored = position;
		this.shown = position && this.unacked.reduce(laidOver, position);
	}

	/** @param {number} id */
	acked(id) {
		const settled = this.unacked.filter((sent) => sent.id <= id);
		this.unacked = this.unacked.slice(settled.length);
		this.store(this.stored && settled.reduce(laidOver, this.stored));
	}

	/** Rolls back that command and those that were built on it. @param {number} id */
	refused(id) {
		if (!this.unacked.some((sent) => sent.id === id)) return;
		this.unacked = this.unacked.filter((sent) => sent.id < id);
		this.store(this.stored);
	}

	/** @param {number} lastId @param {Position | null} position */
	resumed(lastId, position) {
		this.unacked = this.unacked.filter((sent) => sent.id > lastId);
		// A server that was put back to a backup lacks what these build on, and would call them out of order for ever.
		if ((this.unacked[0]?.after ?? 0) > lastId) this.unacked = [];
		this.#lastId = Math.max(this.#lastId, lastId);
		this.store(position);
	}
}
