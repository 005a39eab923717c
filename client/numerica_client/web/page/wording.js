// Sentences, as the terminal says them.
import { label } from "../rules/board.js";

/** @typedef {import("../seat/table.js").Table} Table */

export const FAIRNESS = {
	checked: "Checked: the calls were the order sealed before the round.",
	broken: "WARNING: the calls were not the order sealed before the round.",
	box: "Drawn from a real box, so there is no sealed order to check.",
	unseen: "The order was sealed before this page opened, so it was not checked here.",
};
const CARDS = new Map([
	["A", "Ace"],
	["J", "Jack"],
	["Q", "Queen"],
	["K", "King"],
]);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} items */
const listed = (items) => (items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join());

/** @param {string[]} names @param {number} unnamed */
const someOf = (names, unnamed) => listed(unnamed ? [...names, `${unnamed.toLocaleString("en")} more`] : names);

/** @param {Wire.TeamRow} team */
export const members = ({ names, size }) =>
	someOf(
		names.map((name) => nameOf({ name })),
		size - names.length,
	);

/** Never rounded up to a certainty. @param {number} chance */
export const percent = (chance) => `${chance < 1 ? Math.min(99, Math.round(chance * 100)) : 100}%`;

/** Keeps a name written from right to left from reordering the sentence around it. @param {{name: string}} who */
export const nameOf = ({ name }) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

/** @param {Record<string, unknown>} marks The keys whose value holds. */
export const applying = (marks) => Object.keys(marks).filter((mark) => marks[mark]);

/** @param {Wire.RulesView} rules @param {number} number */
export const callInWords = (rules, number) => CARDS.get(label(rules, number)) ?? String(number);

/** @param {import("../rules/board.js").Board} board @param {Wire.Move[]} moves about to be made on it */
export function movesInWords(board, moves) {
	const words = moves.map(([source, target], made) => {
		const number = board.playAll(moves.slice(0, made)).numberAt(source) ?? 0;
		const origin = source === "hand" ? "" : ` from column ${source[1]}`;
		return `${label(board.rules, number)}${origin} to ${target[0] === "s" ? "stack" : "column"} ${target[1]}`;
	});
	return words.join(", then ") || "wait";
}

/** @param {Wire.ScoreRow} row */
export const rowMarks = (row) =>
	applying({
		bot: row.kind === "bot",
		[`team ${row.team}`]: row.team,
		entered: row.entered,
		[`${row.placed_for} placed for them`]: row.placed_for,
		[counted(row.hints, "hint")]: row.hints,
		left: row.left,
	});

/** @param {Wire.Tally} tally */
export const roundMarks = (tally) =>
	applying({
		[`Deal ${tally.deal}, which could be known beforehand.`]: tally.dealing === "numbered",
		[`Daily deal of ${tally.day}, which could be known beforehand.`]: tally.dealing === "daily",
		"A given order, which could be known beforehand.": tally.dealing === "given",
		"Assisted: a call was undone.": tally.assisted,
		"Ended early.": tally.ended_early,
	});

/** @param {Wire.Tally} tally */
export function verdict({ teams, scores, final, players }) {
	if (players === 1 && scores[0]) return scores[0].score === 52 ? "A perfect 52!" : `${scores[0].score} out of 52`;
	const rows = teams.length ? teams.map(({ rank, team }) => ({ rank, name: `Team ${team}` })) : scores;
	const best = rows.filter((row) => row.rank === 1).map(nameOf);
	if (best.length > 3) return "A tie at the top";
	return `${listed(best)} ${final ? "win" : "lead"}${best.length === 1 ? "s" : ""}`;
}

/** The others that the call waits for: "Bo, Cy and 12 more". @param {Table} table */
export function stillThinking({ progress, me }, most = 3) {
	if (!progress) return "";
	const others = progress.thinking.filter(({ seat }) => seat !== me.seat).map(nameOf);
	const unnamed = progress.waiting - progress.thinking.length + others.slice(most).length;
	return someOf(others.slice(0, most), unnamed);
}

/** What the room waits for, apart from me. @param {Table} table @param {number} [most] */
export function waitingFor(table, most) {
	const { paused, calling, leader, phase, to_enter } = table.room;
	const thinking = stillThinking(table, most);
	if (phase === "entering") return `Waiting for the top numbers of ${listed(to_enter.map(nameOf))}.`;
	if (paused) return "Paused by the host.";
	if (table.canDraw) return "Draw the next number.";
	if (thinking) return `Waiting for ${thinking}.`;
	const drawn = calling !== "auto" && leader && !table.isLeader && !table.isLastCall;
	return drawn && !(table.call && !table.progress) ? `Waiting for ${nameOf(leader)} to draw.` : "";
}

/** For a screen reader. @param {Table} table @param {import("../seat/table.js").Message} message */
export function announcement(table, message) {
	const { type } = message;
	const { call, board, hint } = table;
	if (call && table.inRound && (type === "call" || type === "welcome" || type === "taken_back")) {
		return `Call ${call.index} of ${table.callsInAll}: ${callInWords(table.rules, call.number)}`;
	}
	if (type === "ready") return "Everybody has placed.";
	if (type === "chat") return `${message.name} says: ${message.text}`;
	if (type === "hint" && board && hint) return `Hint: ${movesInWords(board, hint.moves)}.`;
	return type === "tally" ? `Round ${message.round} is over. ${verdict(message)}` : "";
}
