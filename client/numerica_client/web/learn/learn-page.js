// Learning a game by playing its lesson, on the board that a real round has.
import { BoardPage } from "../archive/board-page.js";
import { counter } from "../common/counters.js";
import { button, el, PRIMARY, select, tag, when } from "../common/dom.js";
import { boardKeys } from "../input/keys.js";
import { codeInAddress, roomsCanBeCreated } from "../join/page-address.js";
import { myBoard } from "../round/my-board.js";
import { Refusal } from "../rules/board.js";
import { Learner } from "./learner.js";

export { styled } from "../archive/board-page.js";

/** @param {import("../join/page-address.js").Route} route @param {Session} session @param {Router} router */
export const pageFor = ({ parts }, session, router) => new LearnPage(session, router, parts ?? []);

class LearnPage extends BoardPage {
	title = "Learn";
	/** A lesson never asks which stack: it knows. */ choosing = null;
	#loaded = this.fetched(() => this.#load());
	/** @type {Api.GameRow[]} */ #games = [];
	/** What was said of the last move, if it was a wrong one. */ #correction = "";
	#game;
	#challenge;

	/** @param {Session} session @param {Router} router @param {string[]} parts of the address */
	constructor(session, router, [game, challenge]) {
		super(session, router);
		this.#game = game;
		this.#challenge = challenge;
	}

	begin() {
		this.#loaded.load();
	}

	async #load() {
		/** @type {Api.Games} */ const { games } = await this.get("games");
		this.#games = games.filter((row) => row.has_lesson);
		/** @type {Api.Lesson} */ const lesson = await this.get(`games/${this.#game || games[0].game}/lesson`);
		this.title = `Learn ${lesson.rules.title}`;
		return new Learner(lesson);
	}

	get keys() {
		return boardKeys(this);
	}

	/** A tap on the stack that a lift is meant for makes that lift. @param {Wire.Move[1]} target */
	put(target) {
		this.#play(this.#loaded.value?.expected.find(([, to]) => to === target) ?? ["hand", target]);
	}

	/** @param {Wire.Move[0]} source */
	stack(source) {
		const learner = this.#loaded.value;
		const expected = learner?.expected.find(([from, to]) => from === source && to[0] === "s");
		this.#play(expected ?? learner?.board.stackings(source)[0] ?? [source, "s1"]);
	}

	/** @param {Wire.Move} move */
	#play(move) {
		const learner = this.#loaded.value;
		if (!learner?.step) return;
		try {
			learner.play(move);
			this.#correction = "";
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			this.#correction =
				learner.step.call || move[0] !== "hand" ? error.message : "Tap the counter that is marked “lift”.";
		}
		this.redraw();
	}

	content() {
		const note = this.session.app && "Until the round starts";
		const main = this.#loaded.value
			? this.#lesson(this.#loaded.value)
			: el(
					"main.narrow",
					this.#loaded.draw(() => null),
				);
		return { note, links: null, main };
	}

	/** @param {Learner} learner */
	#lesson(learner) {
		const { lesson, board, step, done, expected } = learner;
		// Where the choice is the learner's, an outline would make it for them.
		const table = { advice: { moves: expected.length === 1 ? expected : [] } };
		const called = board.hand
			? counter(board.rules, board.hand, { key: done, "data-spot": `hand${done}` })
			: el("span.outline");
		const strip = el(
			".strip",
			el(".called", called),
			el(
				".words",
				el("h2", step ? `Step ${done + 1} of ${lesson.steps.length}` : "You win!"),
				tag(
					`p.status${when("correction", this.#correction)}`,
					{ role: "alert" },
					this.#correction || (step ? lesson.intro : "Every counter is on a stack: a perfect score."),
				),
			),
			el(".score", el("b", board.score), el("small", "score")),
		);
		const sentence = tag("p.sentence", { role: "status" }, step?.say ?? lesson.ending);
		return el(
			"main.play.lesson",
			el(".felt.mat", el(".flow", strip, sentence), myBoard({ controls: this, table }, board), this.#actions(learner)),
		);
	}

	/** @param {Learner} learner */
	#actions({ lesson, step, done }) {
		const { game, title } = lesson.rules;
		const startAgain = () => {
			this.#loaded.value = new Learner(lesson);
			this.#correction = "";
			this.redraw();
		};
		const again = button("Start again", startAgain, { disabled: !done });
		if (this.#challenge) {
			const href = `#challenge/${this.#challenge}`;
			return el(".actions", again, tag(`a.button${when("primary", !step)}`, { href }, "To the challenge"));
		}
		if (codeInAddress())
			return el(".actions", again, !step && tag("a.button.primary", { href: "#" }, "Go to the room"));
		/** @type {Handler} */
		const onChange = ({ currentTarget }) => this.replaceWith(`#learn/${currentTarget.value}`);
		const games = this.#games.map((row) => [row.game, row.title]);
		const next = roomsCanBeCreated
			? button(`Play ${title}`, () => this.#playSolo(game), PRIMARY)
			: tag("a.button.primary", { href: `#daily/${game}` }, "Play today's deal");
		return el(".actions", again, step ? select(games, { value: game, onChange, "aria-label": "Game to learn" }) : next);
	}

	/** @param {string} game */
	#playSolo(game) {
		this.replaceWith(location.pathname);
		this.session.playSolo(game);
	}
}
