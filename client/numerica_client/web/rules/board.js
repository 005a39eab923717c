/** @typedef {Wire.Move[0]} Source */

export const COLUMNS = /** @type {const} */ (["c1", "c2", "c3", "c4"]);
export const STACKS = /** @type {const} */ (["s1", "s2", "s3", "s4"]);
const CARDS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** What the server would refuse, with a sentence to show. */
export class Refusal extends Error {}

/** @param {string} place such as "c3" */
export const indexOf = (place) => Number(place[1]) - 1;

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {{letters: boolean}} rules @param {number} number */
export const label = (rules, number) => (rules.letters ? CARDS[number - 1] : String(number));

/** @param {Wire.RulesView} rules The counters that are called in a round. */
export const boxOf = (rules) => rules.sequences.flatMap((sequence) => sequence.slice(rules.starters));

/** @param {Wire.RulesView} rules The different numbers on the counters, smallest first. */
export const numbersOf = (rules) => [...new Set(rules.sequences.flat())].sort((a, b) => a - b);

/** @param {Wire.RulesView} rules */
export const perfectScore = (rules) => rules.sequences.flat().length;

/** @param {Wire.RulesView} rules */
export const stacksAlike = (rules) => new Set(rules.sequences.map(String)).size === 1;

/** @param {string} text digits, or A, T, J, Q or K */
export function readNumber(text) {
	const typed = text.normalize("NFKC").trim().toUpperCase().replace(/^0+/, "").replace(/^T$/, "10");
	return CARDS.findIndex((card, index) => [card, `${index + 1}`].includes(typed)) + 1 || undefined;
}

/** A number that may have a suit, which plays no part. @param {string} text such as "TD" or "10♦" */
export const readCard = (text) => readNumber(text.replace(/[♠-♧]\ufe0f?|[CDHS]$/giu, ""));

/** Immutable: a move returns a new board. */
export class Board {
	/** @param {Wire.RulesView} rules @param {Wire.BoardView} view */
	constructor(rules, { columns, stacks, hand }) {
		this.rules = rules;
		this.columns = columns;
		this.stacks = stacks;
		this.hand = hand;
	}

	/** @param {Wire.RulesView} rules */
	static empty(rules) {
		return new Board(rules, { columns: COLUMNS.map(() => []), stacks: STACKS.map(() => rules.starters), hand: null });
	}

	get score() {
		return sum(this.stacks);
	}

	get callsLeft() {
		return perfectScore(this.rules) - this.score - this.columns.flat().length - (this.hand ? 1 : 0);
	}

	get finished() {
		return !this.hand && !this.callsLeft && COLUMNS.every((column) => !this.stackings(column).length);
	}

	/** @param {Board} other */
	equals(other) {
		const [mine, theirs] = [this, other].map((board) => JSON.stringify([board.columns, board.stacks, board.hand]));
		return mine === theirs;
	}

	/** @param {number} stack */
	toCome(stack) {
		return this.rules.sequences[stack].slice(this.stacks[stack]);
	}

	/** @param {Source} source */
	numberAt(source) {
		return source === "hand" ? this.hand : (this.columns[indexOf(source)].at(-1) ?? null);
	}

	/** @param {Source} source @returns {Wire.Move[]} */
	stackings(source) {
		const number = this.numberAt(source);
		return STACKS.filter((_, stack) => this.toCome(stack)[0] === number).map((stack) => [source, stack]);
	}

	/** The moves to a stack that really differ: of equal stacks, only the first. @param {Source} source */
	choices(source) {
		const moves = this.stackings(source);
		const futures = moves.map(([, stack]) => String(this.toCome(indexOf(stack))));
		return moves.filter((_, index) => futures.indexOf(futures[index]) === index);
	}

	/** Lifts until only real choices are left. @returns {Wire.Move[]} */
	plainLifts() {
		const ends = COLUMNS.map((column) => this.numberAt(column));
		for (const [index, column] of COLUMNS.entries()) {
			const [move, other] = this.choices(column);
			const rivals = ends.filter((end) => end === ends[index]).length;
			if (move && !other && rivals <= this.stackings(column).length) return [move, ...this.play(move).plainLifts()];
		}
		return [];
	}

	/** @param {number | null} hand */
	holding(hand) {
		return new Board(this.rules, { ...this, hand });
	}

	/** Throws a Refusal that says what would be legal. @param {Wire.Move} move @returns {Board} */
	play([source, target]) {
		const number = this.numberAt(source);
		if (!number)
			throw new Refusal(source === "hand" ? "You have no counter in hand." : `Column ${source[1]} is empty.`);
		if (target[0] === "s") {
			if (this.toCome(indexOf(target))[0] !== number) throw new Refusal(this.#whyNot(target, source, number));
		} else if (source !== "hand") {
			throw new Refusal("A counter in a column can only be lifted to a stack.");
		} else if (this.rules.must_stack.includes(number)) {
			throw new Refusal(`A ${label(this.rules, number)} must start a stack.`);
		}
		return this.#shift(source, target, number);
	}

	/** @param {Wire.Move[]} moves */
	playAll(moves) {
		return moves.reduce((board, move) => board.play(move), /** @type {Board} */ (this));
	}

	/** The board as it was before its last move. @param {Wire.Move} move */
	before([source, target]) {
		const index = indexOf(target);
		const counters = target[0] === "s" ? this.rules.sequences[index].slice(0, this.stacks[index]) : this.columns[index];
		return this.#shift(target, source, counters[counters.length - 1]);
	}

	checkFinish() {
		if (this.callsLeft) throw new Refusal("A board can be finished only after the last call.");
		if (this.hand) throw new Refusal(`Place your ${label(this.rules, this.hand)} first.`);
	}

	/** @param {string} from @param {string} to @param {number} number */
	#shift(from, to, number) {
		const columns = this.columns.map((column, index) =>
			COLUMNS[index] === from ? column.slice(0, -1) : COLUMNS[index] === to ? [...column, number] : column,
		);
		const stacks = STACKS.map((stack, index) => this.stacks[index] + Number(stack === to) - Number(stack === from));
		return new Board(this.rules, {
			columns,
			stacks,
			hand: from === "hand" ? null : to === "hand" ? number : this.hand,
		});
	}

	/** @param {string} stack @param {Source} source @param {number} number */
	#whyNot(stack, source, number) {
		const [next] = this.toCome(indexOf(stack));
		const [wanted, held] = [label(this.rules, next), label(this.rules, number)];
		const reason = next ? `wants ${["A", "8", "11"].includes(wanted) ? "an" : "a"} ${wanted}` : "is complete";
		const fits = this.stackings(source).map(([, target]) => target[1]);
		const advice = fits.length ? `The ${held} fits stack ${fits.join(" or ")}.` : `No stack wants the ${held} yet.`;
		return `Stack ${stack[1]} ${reason}. ${advice}`;
	}
}
