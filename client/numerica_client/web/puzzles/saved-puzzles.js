// The puzzles that this browser keeps from each player's reviews. docs/coach.md describes the entry.
import { attempt } from "../common/storage.js";
import { PUZZLES_PREFIX } from "../player/saved-players.js";
import { Board } from "../rules/board.js";

/** @typedef {{rules: Wire.RulesView, day: string, puzzle: Wire.Puzzle, solved: boolean}} Kept */

const FORMAT = 1;
const MOST_PUZZLES = 100;
/** @type {Map<string, Kept[]>} By player's key, those that could not be stored. They last as long as the page. */
const unsaved = new Map();

/** The same for the same board, whichever review it came from. @param {Kept} kept */
export const idOf = ({ rules, puzzle: { board } }) =>
	JSON.stringify([rules.sequences, board.columns, board.stacks, board.hand]);

/** Throws if it is damaged. @param {Kept} kept */
const canBePlayed = ({ rules, puzzle }) =>
	puzzle.answers.length > 1 &&
	puzzle.answers.every(
		({ moves, reason }) => reason.text && new Board(rules, puzzle.board).playAll(moves).callsLeft >= 0,
	);

/** Nothing if the entry is damaged or newer, or storage is blocked. @param {string} key @returns {Kept[] | undefined} */
const stored = (key) =>
	attempt(() => {
		const text = localStorage.getItem(PUZZLES_PREFIX + key);
		const { format, puzzles } = text === null ? { format: FORMAT, puzzles: [] } : JSON.parse(text);
		return format === FORMAT && puzzles.every(canBePlayed) ? puzzles : undefined;
	});

/** The newest first. @param {string} key */
const read = (key) => unsaved.get(key) ?? stored(key) ?? [];

/** An entry that cannot be read is left as it is. @param {string} key @param {Kept[]} puzzles */
function write(key, puzzles) {
	unsaved.set(key, puzzles);
	if (!key || !stored(key)) return;
	attempt(() => {
		localStorage.setItem(PUZZLES_PREFIX + key, JSON.stringify({ format: FORMAT, puzzles }));
		unsaved.delete(key);
	});
}

/** Whether that player's puzzles will be there after a reload. @param {string} key */
export const areSaved = (key) => !unsaved.has(key) && !!stored(key);

/** Those still to solve come first, and then the newest. @param {string} key */
export const puzzlesOf = (key) => [...read(key)].sort((a, b) => Number(a.solved) - Number(b.solved));

/**
 * Returns that review's puzzles, as they are kept. Above the limit the oldest go, and solved ones before any other.
 * @param {string} key @param {Wire.RulesView} rules @param {Wire.Reviewed} review
 */
export function keepPuzzles(key, rules, { costliest }) {
	const [known, day] = [read(key), new Date().toISOString().slice(0, 10)];
	const theirs = costliest
		.flatMap(({ puzzle }) => (puzzle ? [{ rules: { ...rules, text: [] }, day, puzzle, solved: false }] : []))
		.map((one) => known.find((other) => idOf(other) === idOf(one)) ?? one);
	const all = [...theirs.filter((one) => !known.includes(one)), ...known];
	if (all.length === known.length) return theirs;
	while (all.length > MOST_PUZZLES) all.splice(all.map(({ solved }) => solved).lastIndexOf(true), 1);
	write(key, all);
	return theirs;
}

/** @param {string} key @param {Kept} puzzle */
export function markSolved(key, puzzle) {
	puzzle.solved = true;
	const all = read(key);
	const same = all.find((kept) => idOf(kept) === idOf(puzzle));
	if (same)
		write(
			key,
			all.map((kept) => (kept === same ? { ...kept, solved: true } : kept)),
		);
}

/** What a review has sent to the page of puzzles. @type {{key: string, puzzles: Kept[]} | null} */
let handed = null;

/** @param {string} key @param {Wire.RulesView} rules @param {Wire.Reviewed} review */
export function practise(key, rules, review) {
	handed = { key, puzzles: keepPuzzles(key, rules, review) };
	location.hash = "#puzzles";
}

export function takeHanded() {
	const taken = handed;
	handed = null;
	return taken;
}
