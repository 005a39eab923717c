// One try at a puzzle: its board, the controls that play on it, and the answer that it comes to.
import { Board, label, Refusal } from "../rules/board.js";

export class PuzzleTry {
	/** @type {Wire.PuzzleAnswer | undefined} Once the try has ended. */ answer;
	/** Whether that answer was given away. */ isShown = false;
	/** @type {Wire.Move[0] | null} The counter that waits for its stack to be chosen. */ choosing = null;
	/** Why the last tap did nothing. */ refusal = "";
	#changed;

	/** @param {import("./saved-puzzles.js").Kept} kept @param {() => void} changed */
	constructor({ rules, puzzle }, changed) {
		this.answers = puzzle.answers;
		this.start = this.board = new Board(rules, puzzle.board);
		this.#changed = changed;
	}

	get mayWait() {
		return !this.answer && this.answers.some(({ moves }) => !moves.length);
	}

	/** @param {Wire.Move[1]} target */
	put(target) {
		this.#attempt(() => {
			if (!this.board.hand && !this.choosing) throw new Refusal("Tap a counter that is marked “lift”.");
			this.#reach(this.board.play([(target[0] === "s" && this.choosing) || "hand", target]));
		});
	}

	/** Asks only if the choice of stack is a real one. @param {Wire.Move[0]} source */
	stack(source) {
		this.#attempt(() => {
			const [[move, other], number] = [this.board.choices(source), this.board.numberAt(source)];
			if (other) this.choosing = this.choosing === source ? null : source;
			else if (number && !move) throw new Refusal(`No stack wants the ${label(this.board.rules, number)} yet.`);
			else this.#reach(this.board.play(move ?? [source, "s1"]));
		});
	}

	wait() {
		this.#attempt(() => this.#reach(this.board));
	}

	showAnswer() {
		[this.answer] = this.answers;
		[this.isShown, this.choosing, this.board] = [true, null, this.start.playAll(this.answer.moves)];
		this.#changed();
	}

	/** @param {Board} board */
	#reach(board) {
		const answer = this.answers.find(({ moves }) => this.start.playAll(moves).equals(board));
		if (!board.hand && !answer) throw new Refusal("This puzzle has no verdict on that move. Try another.");
		[this.board, this.answer, this.choosing] = [board, answer, null];
	}

	/** @param {() => void} action */
	#attempt(action) {
		if (this.answer) return;
		this.refusal = "";
		try {
			action();
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			this.refusal = error.message;
		}
		this.#changed();
	}
}
