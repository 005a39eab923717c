// What is asked before something that cannot be undone, in the terminal's words. Each says what will happen.
import { sum } from "../rules/board.js";
import { counted, listed, nameOf, stackHeights } from "./wording.js";

/** @typedef {{title: string, text: string, yes: string}} Question */
/** @typedef {{name: string}} Who */

const NAMED = 4;

/** @param {string} title @param {string} text @param {string} yes @returns {Question} */
const question = (title, text, yes) => ({ title, text, yes });

/** @param {Who} owner @param {Who} newcomer */
export function giveSeat(owner, newcomer) {
	const [from, to] = [owner, newcomer].map(nameOf);
	const text = `${to} takes its name, board and scores, and ${from} loses it.`;
	return question(`Give ${from}'s seat to ${to}?`, text, "Give the seat");
}

/** @param {Who} who */
export const makeHost = (who) =>
	question(`Make ${nameOf(who)} the host?`, `Only ${nameOf(who)} can give the role back to you.`, "Make host");

/** @param {Who} who */
export const passLead = (who) =>
	question(`Pass the lead to ${nameOf(who)}?`, "Only they or the host can give it back to you.", "Pass the lead");

/** @param {Who} who */
export const remove = (who) =>
	question(
		`Remove ${nameOf(who)}?`,
		"Their tallied rounds stay in the result. A round that ends without them does not count.",
		"Remove",
	);

/** @param {Who} who */
export const strike = (who) =>
	question(
		`Strike ${nameOf(who)} from the result?`,
		"None of their rounds in this match will count, for them or their team.",
		"Strike",
	);

/** @param {Who[]} awaited */
export const skipEntries = (awaited) =>
	question(
		`Tally without ${awaited.length <= NAMED ? listed(awaited.map(nameOf)) : counted(awaited.length, "player")}?`,
		"They get no score for this round unless you enter it later.",
		"Tally without them",
	);

export const rematch = () =>
	question(
		"Start a rematch?",
		"The results of this match will be gone, unless you have saved them.",
		"Start a rematch",
	);

/** @param {number} round */
export const nextRound = (round) =>
	question(`Start round ${round}?`, "The boards and reviews of the last round will close.", "Start the round");

/** @param {boolean} inRound */
export const endMatch = (inRound) =>
	question(
		"End the match with the scores so far?",
		inRound ? "The round that is being played is dropped." : "",
		"End the match",
	);

export const leave = () =>
	question("Leave for good?", "Your scores stay in the result, but you cannot have this seat back.", "Leave the room");

/** @param {Wire.RulesView} rules @param {Who} who @param {number[]} tops */
export function entrySum(rules, who, tops) {
	const heights = stackHeights(rules, tops);
	return `${nameOf(who)} scores ${heights.join(" + ")} = ${sum(heights)}.`;
}

/** @param {Wire.RulesView} rules @param {Who} who @param {number[]} tops @param {number} round */
export const enter = (rules, who, tops, round) =>
	question(`Enter this score for round ${round}?`, entrySum(rules, who, tops), "Enter the score");
