import { label, sum } from "../rules/board.js";

/**
 * What a room's tally and a result in the archive both say.
 * @typedef {Pick<Wire.Tally, "teams" | "final" | "players" | "round" | "rounds" | "winners" | "uneven"> &
 *   {scores: {rank: number, name: string, total: number}[]}} Outcome
 */

export const UNCOUNTED =
	"* A round does not count for somebody who had more than half of its counters placed for them.";
const NAMED_WINNERS = 4;
const LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]";
/** Words in such letters, with the number that the server puts after a taken name. */
const RIGHT_TO_LEFT = new RegExp(`${LETTER}(?:[ '\\-\\d\u200c\u200d]*${LETTER})*(?: ?\\d+)?`, "gu");
/** @type {Record<string, string>} */
const CARD_NAMES = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} items */
export const listed = (items) =>
	items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join();

/** @param {string[]} names @param {number} unnamed */
function someOf(names, unnamed) {
	if (!unnamed) return listed(names);
	return names.length ? listed([...names, `${unnamed.toLocaleString("en")} more`]) : counted(unnamed, "player");
}

/** @param {Wire.TeamRow} team */
export const members = ({ names, size }) =>
	someOf(
		names.map((name) => nameOf({ name })),
		size - names.length,
	);

/** Never rounded up to a certainty. @param {number} chance */
export const percent = (chance) => `${chance < 1 ? Math.min(99, Math.round(chance * 100)) : 100}%`;

/** Keeps a name written from right to left from reordering the sentence around it. @param {{name: string}} who */
export const nameOf = ({ name }) => (name.match(RIGHT_TO_LEFT) ? `\u2068${name}\u2069` : name);

/** The same for a sentence of the server's. It is in English, so what runs the other way is a name. @param {string} text */
export const isolated = (text) => text.replace(RIGHT_TO_LEFT, "\u2068$&\u2069");

/** @param {Record<string, unknown>} marks The keys whose value holds. */
export const applying = (marks) => Object.keys(marks).filter((mark) => marks[mark]);

/** @param {Wire.RulesView} rules @param {number} number */
export const callInWords = (rules, number) => CARD_NAMES[label(rules, number)] ?? String(number);

/** @param {Board} board @param {Wire.Move[]} moves about to be made on it */
export function movesInWords(board, moves) {
	const words = moves.map(([source, target], made) => {
		const number = board.playAll(moves.slice(0, made)).numberAt(source) ?? 0;
		const origin = source === "hand" ? "" : ` from column ${source[1]}`;
		return `${label(board.rules, number)}${origin} to ${target[0] === "s" ? "stack" : "column"} ${target[1]}`;
	});
	return words.join(", then ") || "wait";
}

/** @param {Board} board @param {Wire.Move[0]} source */
export function whichStack(board, source) {
	const keys = board.stackings(source).map(([, stack]) => stack[1]);
	const number = label(board.rules, board.numberAt(source) ?? 0);
	return `Which stack for the ${number}? Tap a lit one, or press ${keys.join(" or ")}. Esc cancels.`;
}

/** The counters on each stack, and their sum: "7 + 7 + 5 + 2 = 21". @param {Wire.RulesView} rules @param {number[]} tops */
export function scoreSum(rules, tops) {
	const heights = tops.map((top, stack) => rules.sequences[stack].indexOf(top) + 1);
	return `${heights.join(" + ")} = ${sum(heights)}`;
}

/** @param {Wire.Tally} tally @param {Wire.ScoreRow} row */
export function rowMarks(tally, row) {
	const { uncounted = [] } = row;
	const earlier = uncounted.filter((round) => round !== tally.round).map(String);
	return applying({
		"not counted": uncounted.includes(tally.round),
		[`round${earlier.length > 1 ? "s" : ""} ${listed(earlier)} not counted`]: earlier.length,
		bot: row.kind === "bot",
		[`team ${row.team}`]: row.team,
		"real set": row.entered,
		[`${row.placed_for} placed for them`]: row.placed_for,
		[counted(row.hints, "hint")]: row.hints,
		left: row.left,
	});
}

/** @typedef {{uneven?: boolean, teams: {team: number, size?: number}[]}} Teams */

/** Uneven teams rank by their mean, so a lower total may stand higher. @param {Teams} tally */
export const isUneven = ({ uneven, teams }) => uneven || teams.some(({ size }) => size !== teams[0].size);

/** What a team ranks by. @param {Teams} tally @param {{mean: number, total: number}} team */
export const teamFigure = (tally, team) => `${isUneven(tally) ? Number(team.mean.toFixed(2)) : team.total}`;

/** @param {Pick<Wire.Tally, "dealing" | "deal" | "day" | "assisted">} tally */
export const dealMarks = (tally) =>
	applying({
		[`Deal ${tally.deal}, which could be known beforehand.`]: tally.dealing === "numbered",
		[`Daily deal of ${tally.day}, which could be known beforehand.`]: tally.dealing === "daily",
		"The host gave the order, so it could be known beforehand.": tally.dealing === "given",
		"A call was undone during this round.": tally.assisted,
	});

/** @param {Wire.Tally} tally */
export const roundMarks = (tally) => [
	...dealMarks(tally),
	...applying({
		"The host ended the match early.": tally.ended_early,
		[`The result was changed ${counted(tally.corrections ?? 0, "time")} after its tally.`]: tally.corrections,
		[`${counted(tally.struck?.length ?? 0, "player")} struck from the result.`]: tally.struck?.length,
		[UNCOUNTED]: tally.scores.some((row) => row.uncounted?.length),
	}),
];

/** Who has won the match, or else who leads it. @param {Outcome} tally */
export function headline({ teams, scores, final, players, round, winners = 0 }, { mostNamed = NAMED_WINNERS } = {}) {
	const rows = teams.length ? teams.map(({ rank, team }) => ({ rank, name: `Team ${team}` })) : scores;
	const first = rows.filter((row) => row.rank === 1).map(nameOf);
	if (!first.length) return "Nobody has a score";
	if (players === 1) return `${nameOf(scores[0])} scores ${scores[0].total}${round > 1 ? ` in ${round} rounds` : ""}`;
	const count = Math.max(winners, first.length);
	if (count === 1) return `${first[0]} ${final ? "wins" : "leads"}`;
	const who = count <= mostNamed ? listed(first) : counted(count, teams.length ? "team" : "player");
	return `${who} share ${final ? "first place" : "the lead"}`;
}

/** The others that the call waits for: "Bo, Cy and 12 more". @param {Table} table */
export function stillThinking({ progress, me }, most = 3) {
	if (!progress) return "";
	const others = progress.thinking.filter(({ seat }) => seat !== me.seat).map(nameOf);
	const unnamed = progress.waiting - progress.thinking.length + others.slice(most).length;
	return someOf(others.slice(0, most), unnamed);
}

/** What the room waits for, apart from me. @param {Table} table */
export function waitingFor(table, most = 3) {
	const { paused, calling, leader, phase, to_enter } = table.room;
	const thinking = stillThinking(table, most);
	const toEnter = someOf(to_enter.slice(0, most).map(nameOf), to_enter.slice(most).length);
	if (phase === "entering") return `Waiting for the top numbers of ${toEnter}.`;
	if (paused) return "Paused.";
	if (table.offer("draw")) return "Draw the next number.";
	if (thinking) return `Waiting for ${thinking}.`;
	const drawn = calling !== "auto" && leader && !table.isLeader && !table.isLastCall;
	return drawn && !(table.call && !table.progress) ? `Waiting for ${nameOf(leader)} to draw.` : "";
}

/** The same, with as many names as fit in so many letters. @param {Table} table @param {number} letters */
export function waitingBriefly(table, letters, most = 3) {
	let named = most;
	while (named && waitingFor(table, named).length > letters) named--;
	return waitingFor(table, named);
}

/** @param {number | null} place */
export const inLine = (place) =>
	place ? `You are ${place === 1 ? "next" : `number ${place.toLocaleString("en")}`} in line for the expert.` : "";

/** For a screen reader. @param {Table} table @param {Message} message */
export function announcement(table, message) {
	const { type } = message;
	const { call, board, hint } = table;
	if (call && table.inRound && (type === "call" || type === "welcome" || type === "taken_back")) {
		return `Call ${call.index} of ${table.callsInAll}: ${callInWords(table.rules, call.number)}`;
	}
	if (type === "ready") return "Everybody has placed.";
	if (type === "chat") return `${nameOf(message)} says: ${message.text}`;
	if (type === "hint" && board && hint)
		return `Hint: ${movesInWords(board, hint.moves)}. ${hint.reason?.text ?? ""}`.trim();
	return type === "tally" ? `Round ${message.round} is over. ${headline(message)}` : "";
}
