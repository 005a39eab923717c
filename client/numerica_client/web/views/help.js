// The rules in a minute, and the keys.
import { label } from "../rules/board.js";
import { disc } from "./counters.js";
import { el, tag } from "./dom.js";

const KEYS = [
	["1 2 3 4", "place in a column"],
	["s space", "place on a stack"],
	["q w e r", "lift from a column"],
	["a", "lift all"],
	["u", "undo"],
	["f", "finish"],
	["d", "draw"],
	["g", "go on"],
	["h", "hint"],
	["t", "chat"],
	["?", "this help"],
];

/** @param {Wire.RulesView["game"]} game */
export function rulesInAMinute(game) {
	const letters = game === "calculation";
	/** @param {string} title @param {string} text @param {number[]} numbers */
	const step = (title, text, numbers) =>
		el(
			"li",
			tag(
				".example.felt",
				{ "aria-hidden": true },
				numbers.map((number) => disc(label({ letters }, number), number)),
			),
			el("p", el("b", title), " ", text),
		);
	const box = letters ? "A is 1, and J, Q and K are 11, 12 and 13." : "There are 52 counters: 1 to 13, four of each.";
	return el(
		"ol.steps",
		step("A number is called.", `${box} Everybody gets the same ones in the same order.`, [7]),
		letters
			? step("Build four stacks", "from A, 2, 3 and 4, by ones, twos, threes and fours, round past K.", [9, 12, 2])
			: step("Build four stacks,", "each from 1 up to 13. A called 1 must start a stack.", [1, 2, 3]),
		step(
			"Or park it",
			"at the end of any of your four columns. Try not to shut in a number that you will need sooner.",
			[12, 9, 5],
		),
		step("Lift", "the last counter of a column to a stack that wants it, at any time. Nothing else moves.", [4, 5]),
		step("Score one", "for each counter on your stacks. 52 is perfect.", [13, 13, 13]),
	);
}

const keys = () =>
	el(
		"dl.keys",
		KEYS.map(([names, does]) =>
			el(
				"div",
				el(
					"dt",
					names.split(" ").map((name) => el("kbd", name)),
				),
				el("dd", does),
			),
		),
	);

/** @type {import("../page/app.js").Sheet} */
export const helpSheet = ({ table }) => ({ title: "How to play", body: [rulesInAMinute(table.rules.game), keys()] });
