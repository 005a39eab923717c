// My puzzles, one at a time, on the board that a real round has.
import { BoardPage } from "../archive/board-page.js";
import { counter, leftInBox, stillWanted } from "../common/counters.js";
import { button, card, el, PRIMARY, tag, when } from "../common/dom.js";
import { movesInWords, whichStack } from "../common/wording.js";
import { boardKeys } from "../input/keys.js";
import { myBoard } from "../round/my-board.js";
import { boxOf, STACKS, stacksAlike } from "../rules/board.js";
import { PuzzleTry } from "./puzzle-try.js";
import { areSaved, markSolved, puzzlesOf, takeHanded } from "./saved-puzzles.js";

export { styled } from "../archive/board-page.js";

const NO_PUZZLES = "Review a round, and its costly moves become puzzles here.";
const NOT_SAVED = "This browser cannot save your puzzles, so new ones last only until it reloads.";

/** @param {unknown} _route @param {Session} session @param {Router} router */
export const pageFor = (_route, session, router) => new PuzzlesPage(session, router);

class PuzzlesPage extends BoardPage {
	title = "Puzzles";
	#handed = takeHanded();
	#key = this.#handed?.key ?? this.player?.key ?? "";
	#puzzles = this.#handed?.puzzles ?? puzzlesOf(this.#key);
	#place = 0;
	/** @type {PuzzleTry | undefined} */ #try;

	begin() {
		this.keepFresh();
		if (!areSaved(this.#key)) this.tell(NOT_SAVED);
		const firstUnsolved = this.#puzzles.findIndex(({ solved }) => !solved);
		if (this.#puzzles.length) this.#goTo(Math.max(0, firstUnsolved));
	}

	get view() {
		return [this.#try, this.#try?.answer];
	}

	get keys() {
		const attempt = this.#try;
		if (!attempt) return {};
		const [u, n] = [0, 1].map((by) => () => this.#goTo(this.#place + by));
		return { ...boardKeys(attempt), u, n, h: () => attempt.showAnswer() };
	}

	/** @param {number} place */
	#goTo(place) {
		this.#place = place % this.#puzzles.length;
		const kept = this.#puzzles[this.#place];
		const attempt = new PuzzleTry(kept, () => {
			if (attempt.answer?.good && !attempt.isShown) markSolved(this.#key, kept);
			this.redraw();
		});
		this.#try = attempt;
		this.redraw();
	}

	content() {
		const attempt = this.#try;
		const back = tag("a.button", { href: "#me" }, "My games");
		if (!attempt)
			return { note: null, links: back, main: el("main.narrow", card("No puzzles yet", el("p", NO_PUZZLES))) };
		const { board, answer } = attempt;
		const sentence = tag("p.sentence", { role: "status" }, this.#sentence(attempt));
		const table = { advice: { moves: answer?.moves.slice(-1) ?? [] } };
		const parts = [el(".flow", this.#strip(attempt), sentence), myBoard({ controls: attempt, table }, board)];
		return {
			note: `${this.#puzzles.filter(({ solved }) => solved).length} of ${this.#puzzles.length} solved`,
			links: null,
			main: el("main.play.lesson.puzzle", el(".felt.mat", parts, this.#actions(attempt))),
		};
	}

	/** @param {PuzzleTry} attempt */
	#strip(attempt) {
		const { board, start, choosing, refusal, answer } = attempt;
		const { rules } = board;
		const calls = boxOf(rules).length;
		const origin = `${rules.title}, call ${calls - start.callsLeft} of ${calls}${this.#puzzles[this.#place].solved ? ", solved" : ""}`;
		const status = answer ? verdict(attempt, answer) : refusal || (choosing ? whichStack(board, choosing) : origin);
		return el(
			".strip",
			el(".called", board.hand ? counter(rules, board.hand) : el("span.outline")),
			el(
				".words",
				el("h2", `Puzzle ${this.#place + 1} of ${this.#puzzles.length}`),
				tag(`p.status${when("correction", answer || refusal)}`, { role: "alert" }, status),
			),
			button("Box", () => this.open(() => boxSheet(board))),
		);
	}

	/** @param {PuzzleTry} attempt */
	#sentence({ answer, answers }) {
		if (!answer) return this.#puzzles[this.#place].puzzle.question;
		return (answer.good ? answers[0] : answer).reason.text;
	}

	/** @param {PuzzleTry} attempt */
	#actions(attempt) {
		const { answer, board, start } = attempt;
		const again = () => this.#goTo(this.#place);
		const isLast = this.#place === this.#puzzles.length - 1;
		const first = attempt.mayWait
			? button("Wait", () => attempt.wait())
			: button(
					answer ? "Try again" : "Undo",
					again,
					answer && !answer.good ? PRIMARY : { disabled: !answer && board === start },
				);
		const props = answer?.good ? PRIMARY : {};
		const leave = () => (this.#handed ? history.back() : this.replaceWith("#me"));
		return el(
			".actions",
			first,
			button("Answer", () => attempt.showAnswer(), { disabled: attempt.isShown }),
			isLast ? button("Done", leave, props) : button("Next", () => this.#goTo(this.#place + 1), props),
		);
	}
}

/** @param {PuzzleTry} attempt @param {Wire.PuzzleAnswer} answer */
function verdict({ isShown, answers: [best], start }, answer) {
	const experts = best.moves.length ? movesInWords(start, best.moves) : "wait for the next call";
	if (isShown) return `The expert's move: ${experts}.`;
	if (!answer.good) return answer.played ? "That is the move that cost you." : "There is a better move.";
	return answer === best
		? "Right! That is the expert's move."
		: `Right! That is as good as the expert's move: ${experts}.`;
}

/** @param {Board} board */
function boxSheet(board) {
	const wanted = STACKS.flatMap((_, stack) => board.toCome(stack));
	const called = [...board.columns.flat(), board.hand];
	/** @param {number} number */
	const inBox = (number) => wanted.filter((n) => n === number).length - called.filter((n) => n === number).length;
	return {
		title: "Still in the box",
		body: [
			leftInBox({ rules: board.rules, inBox }),
			!stacksAlike(board.rules) && [el("h3", "What the stacks want"), stillWanted(board)],
		],
	};
}
