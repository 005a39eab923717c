// What a player does to their board, by tap or by key.
import { label, Refusal } from "../rules/board.js";

/** @typedef {import("../rules/board.js").Source} Source */

/** Nobody reads a number and answers it faster than this, so an earlier press was meant for the number before. */
const REACTION_MS = 300;

export class Hand {
	/** @type {{source: Source, board: import("../rules/board.js").Board} | null} */ #asked = null;
	/** When the finger or key last went down. */
	pressedAt = 0;
	#changedAt = 0;
	#app;

	/** @param {import("./app.js").App} app */
	constructor(app) {
		this.#app = app;
	}

	/** The counter that waits for me to choose its stack. */
	get choosing() {
		return this.#asked && this.#app.table.board?.equals(this.#asked.board) ? this.#asked.source : null;
	}

	/** Whether the last press began before the open call could be read. */
	get isLate() {
		return this.pressedAt < this.#changedAt + REACTION_MS;
	}

	changed() {
		this.#changedAt = performance.now();
	}

	cancel() {
		this.#asked = null;
		this.#app.redraw();
	}

	/** Places the counter in hand, or the one that I am choosing a stack for. @param {Wire.Move[1]} target */
	put(target) {
		const source = (target[0] === "s" && this.choosing) || "hand";
		this.#app.attempt(() => this.#play([source, target]));
	}

	/** Asks only if the choice of stack is a real one. @param {Source} source */
	stack(source) {
		const { board } = this.#app.table;
		if (!board) return;
		this.#app.attempt(() => {
			const [move, other] = board.choices(source);
			const number = board.numberAt(source);
			if (other) this.#asked = this.choosing === source ? null : { source, board };
			else if (number && !move) throw new Refusal(`No stack wants the ${label(board.rules, number)} yet.`);
			else this.#play(move ?? [source, "s1"]);
		});
	}

	liftAll() {
		this.#app.attempt(() => {
			const moves = this.#app.table.board?.plainLifts() ?? [];
			if (!moves.length) throw new Refusal("There is no lift that needs no choice.");
			for (const move of moves) this.#play(move);
		});
	}

	undo() {
		const { table, connection } = this.#app;
		if (!table.canUndo && table.canRewind) this.#app.send({ type: "take_back", call: table.call?.call ?? 0 });
		else this.#app.attempt(() => connection.submit({ type: "undo" }));
	}

	finish() {
		this.#app.attempt(() => this.#app.connection.submit({ type: "finish" }));
	}

	/** @param {Wire.Move} move */
	#play([from, to]) {
		if (from === "hand" && this.isLate) return;
		this.#asked = null;
		this.#app.connection.submit({ type: "move", from, to });
	}
}
