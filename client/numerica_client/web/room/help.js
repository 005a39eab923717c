// The game's rules in the server's words, the keys, and what a fair deal is.
import { sequenceRow } from "../common/counters.js";
import { el } from "../common/dom.js";
import { stacksAlike } from "../rules/board.js";

const KEYS = {
	"1 2 3 4": "place in a column",
	"s space": "place on a stack",
	"q w e r": "lift from a column",
	a: "lift all",
	u: "undo",
	f: "finish, after the last call",
	d: "draw the next number",
	g: "go on without the slowest",
	h: "hint",
	t: "chat",
	"?": "this help",
};
const FAIR_DEAL =
	"Before a round, the server sends a fingerprint of the shuffled order. Afterwards this page checks the calls " +
	'against it, and marks the tally "Fair deal" if nobody changed the order. There is no mark if the numbers came ' +
	"from a real box, or if you opened the page after the round.";

/** @param {Wire.RulesView} rules */
export function rulesText(rules) {
	const stacks = rules.sequences.slice(0, stacksAlike(rules) ? 1 : undefined);
	const picture = stacks.map((numbers, stack) => sequenceRow(rules, numbers, stack));
	const steps = (rules.text ?? []).map((text) => el("li", text));
	return [el(".felt.mat", picture), el("ol.steps", steps)];
}

/** @param {App} app */
export function helpSheet({ table }) {
	const keys = Object.entries(KEYS).map(([names, does]) => {
		const caps = names.split(" ").map((name) => el("kbd", name));
		return el("div", el("dt", caps), el("dd", does));
	});
	return {
		title: "How to play",
		body: [rulesText(table.rules), el("dl.keys", keys), el("h3", "Fair deal"), el("p.note", FAIR_DEAL)],
	};
}
