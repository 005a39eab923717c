import { boxOf } from "../rules/board.js";
import { sha256 } from "./sha256.js";

// Checks that the calls were the order that the server committed to before the round.

/** @typedef {"checked" | "broken" | "box" | "unseen"} Fairness */

/** The commitment that I heard for a round. Once the server is caught, nothing that it says later clears it. */
export class Seal {
	#caught = false;

	/** @param {Wire.RoomState} room @param {{round: number, commitment: string | null}} opening */
	constructor({ match, rules }, { round, commitment }) {
		this.match = match;
		this.round = round;
		this.commitment = commitment;
		this.rules = rules;
	}

	/** @param {number} match @param {number} round */
	isOf(match, round) {
		return this.match === match && this.round === round;
	}

	/** A welcome tells the calls again, and they must agree. @param {number[]} heard @param {number[]} retold */
	compare(heard, retold) {
		if (this.commitment && heard.slice(0, retold.length).some((number, at) => number !== retold[at]))
			this.#caught = true;
	}

	/**
	 * Whether the calls were one whole box, in the sealed order.
	 * @param {Wire.Tally} tally @param {number[]} heard @returns {Fairness}
	 */
	judge({ order, salt, dealing }, heard) {
		if (this.commitment === null && dealing === "box" && !this.#caught) return "box";
		const whole = String([...order].sort()) === String(boxOf(this.rules).sort());
		this.#caught ||= !whole || String(order) !== String(heard) || sha256(`${salt}:${order}`) !== this.commitment;
		return this.#caught ? "broken" : "checked";
	}
}
