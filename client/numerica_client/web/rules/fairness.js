import { boxOf } from "./board.js";
import { sha256 } from "./sha256.js";

/** @typedef {"checked" | "broken" | "box" | "unseen"} Fairness */

/**
 * Whether the calls that I heard were one whole box, in the order sealed before the round.
 * @param {Wire.RulesView} rules @param {Wire.Tally} tally @param {string | null} sealed @param {number[]} heard
 * @returns {Fairness}
 */
export function judge(rules, { order, salt }, sealed, heard) {
	if (sealed === null) return "box";
	const whole = String([...order].sort()) === String(boxOf(rules).sort());
	return whole && String(order) === String(heard) && sha256(`${salt}:${order}`) === sealed ? "checked" : "broken";
}
