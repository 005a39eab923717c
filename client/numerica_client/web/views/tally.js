// After a round: the podium, everybody's row and board, and what can be taken home.
import { counted, FAIRNESS, members, nameOf, roundMarks, rowMarks, verdict } from "../page/wording.js";
import { Board } from "../rules/board.js";
import { callsSoFar, disc, smallBoard } from "./counters.js";
import { button, card, el, marks, named, tag, when } from "./dom.js";
import { starter } from "./lobby.js";
import { finder } from "./people.js";
import { studyButtons } from "./study.js";

/** @typedef {import("../page/app.js").App} App */
/** @typedef {App["table"]} Table */

/** Uneven teams rank by their mean, so a lower total may stand higher. @param {Wire.TeamRow[]} teams */
const means = (teams) =>
	teams.some(({ size }) => size !== teams[0].size) ? teams.map(({ mean }) => `${mean.toFixed(1)} each`) : [];

/** @param {Wire.Tally} tally */
export function podium(tally) {
	const rows = tally.teams.length ? tally.teams.map((team) => ({ ...team, name: members(team) })) : tally.scores;
	const each = means(tally.teams);
	const steps = rows
		.slice(0, 3)
		.map((row, at) =>
			tag(
				"li",
				{ style: { "--rank": row.rank } },
				disc(`${row.total}`, [3.2, 9, 1.8][row.rank - 1]),
				named(row),
				el("span.step", row.rank, each[at] && el("small", each[at])),
			),
		);
	const stage = tally.final
		? `Final tally, ${counted(tally.round, "round")}`
		: `Round ${tally.round} of ${tally.rounds}`;
	return el(".result", el("p", stage), el("h2", verdict(tally)), el("ol.podium", steps));
}

/**
 * The counters on each stack, which in Numerica are its top number.
 * @param {Table} table @param {Wire.Tally} tally @param {Wire.ScoreRow} row
 */
function scoreSum({ rules }, { game }, { tops, score }) {
	if (!tops) return "–";
	if (game !== rules.game) return `${score}`;
	return `${tops.map((top, stack) => rules.sequences[stack].indexOf(top) + 1).join(" + ")} = ${score}`;
}

/** @param {Table} table @param {Wire.Tally} tally @param {Wire.ScoreRow} row */
const scoreLine = (table, tally, row) => [
	el("span.rank", row.rank),
	el(
		"span.who",
		el("span", named(row), marks(rowMarks(row))),
		el("small", scoreSum(table, tally, row)),
		row.rounds.length > 1 && el("small", `By round: ${row.rounds.map((score) => score ?? "–").join(", ")}`),
	),
	el("b", row.total),
];

/**
 * With an app, a row opens its board.
 * @param {Table} table @param {Wire.Tally} tally @param {Wire.ScoreRow[]} rows @param {App} [app]
 */
export function scores(table, tally, rows, app) {
	const items = rows.map((row) => {
		const line = scoreLine(table, tally, row);
		const board = row.board && new Board(table.rules, row.board);
		const sheet = board && (() => ({ title: `${nameOf(row)}: ${row.score}`, body: smallBoard(board) }));
		return el(
			`li${when("me", row.seat === table.me.seat)}`,
			app && sheet ? button(line, () => app.open(sheet)) : el("div", line),
		);
	});
	return [
		el("ol.scores", items),
		tally.players > rows.length && el("p.note", `Of ${counted(tally.players, "player")}.`),
	];
}

/** @param {Wire.TeamRow[]} teams */
function teamScores(teams) {
	const each = means(teams);
	/** @param {Wire.TeamRow} team @param {number} at */
	const line = (team, at) => [
		el("span.rank", team.rank),
		el("span.who", `Team ${team.team}`, el("small", members(team), each[at] && `: ${each[at]}`)),
		el("b", team.total),
	];
	return el(
		"ol.scores",
		teams.map((team, at) => el("li", el("div", line(team, at)))),
	);
}

/** @param {Table} table @param {Wire.Tally} tally */
export const fairness = (table, tally) =>
	el(`p.note${when("alert", table.fairness === "broken")}`, [FAIRNESS[table.fairness], ...roundMarks(tally)].join(" "));

/** @param {App} app */
export const downloads = (app) =>
	el(
		".row",
		button("Save the record", () => app.send({ type: "export", format: "record" })),
		button("Save as CSV", () => app.send({ type: "export", format: "csv" })),
	);

/** @param {App} app @param {Wire.Tally} tally */
export function tallied(app, tally) {
	const { table } = app;
	return el(
		"main.pair",
		el(
			".flow",
			el(".felt.mat", podium(tally)),
			tally.teams.length > 0 && card("Teams", teamScores(tally.teams)),
			card("Tally", scores(table, tally, tally.scores, app), table.isHall && finder(app)),
		),
		el(
			".flow",
			card("This round", studyButtons(app, tally), callsSoFar(table), fairness(table, tally), downloads(app)),
		),
		starter(app, tally.final ? "Play again" : "Next round"),
	);
}
