// After a round: the podium, everybody's row and board, and what can be taken home.
import { csvSeparator } from "../page/devices.js";
import * as questions from "../page/questions.js";
import {
	counted,
	FAIRNESS,
	headline,
	isUneven,
	members,
	nameOf,
	roundMarks,
	rowMarks,
	stackHeights,
	teamFigure,
	UNCOUNTED,
} from "../page/wording.js";
import { Board } from "../rules/board.js";
import { askFirst } from "./confirming.js";
import { callsSoFar, disc, smallBoard } from "./counters.js";
import { button, card, el, marks, named, tag, when } from "./dom.js";
import { entryButton } from "./entering.js";
import { starter } from "./lobby.js";
import { finder } from "./people.js";
import { putBackButtons, strikeButton, struckNote } from "./striking.js";
import { studyButtons } from "./study.js";

/** @typedef {import("../page/app.js").App} App */
/** @typedef {App["table"]} Table */

const STEPS = 3;
const LONG_HEADING = 24;

/** @param {Wire.Tally} tally */
export function podium(tally) {
	const rows = tally.teams.length
		? tally.teams.map((team) => ({ rank: team.rank, name: members(team), figure: teamFigure(tally, team) }))
		: tally.scores.map(({ rank, name, total }) => ({ rank, name, figure: `${total}` }));
	const steps = rows
		.slice(0, STEPS)
		.map((row) =>
			tag(
				`li${when("long", row.figure.length > 3)}`,
				{ style: { "--rank": row.rank } },
				disc(row.figure, [3.2, 9, 1.8][row.rank - 1]),
				named(row),
				el("span.step", row.rank, tally.teams.length > 0 && isUneven(tally) && el("small", `${row.figure} each`)),
			),
		);
	const heading = headline(tally);
	const stage = tally.final
		? `Final tally, ${counted(tally.round, "round")}`
		: `Round ${tally.round} of ${tally.rounds}`;
	return el(
		".result",
		el("p", stage),
		el(`h2${when("long", heading.length > LONG_HEADING)}`, heading),
		el("ol.podium", steps),
	);
}

/** @param {Table} table @param {Wire.Tally} tally @param {Wire.ScoreRow} row */
function scoreSum({ rules }, { game }, { tops, score }) {
	if (!tops) return "–";
	if (game !== rules.game) return `${score}`;
	return `${stackHeights(rules, tops).join(" + ")} = ${score}`;
}

/** @param {Table} table @param {Wire.Tally} tally @param {Wire.ScoreRow} row */
const scoreLine = (table, tally, row) => [
	el("span.rank", row.rank),
	el(
		"span.who",
		el("span", named(row), marks(rowMarks(tally, row))),
		el("small", scoreSum(table, tally, row)),
		row.rounds.length > 1 && el("small", `By round: ${row.rounds.map((score) => score ?? "–").join(", ")}`),
	),
	el("b", row.total, !!row.uncounted?.length && "*"),
];

/** @param {Wire.ScoreRow} row @returns {import("../page/app.js").Sheet} */
const rowSheet = (row) => (app) => ({
	title: row.tops ? `${nameOf(row)}: ${row.score}` : nameOf(row),
	body: [row.board && smallBoard(new Board(app.table.rules, row.board)), entryButton(app, row), strikeButton(app, row)],
});

/**
 * With an app, a row opens its board and what may be done about it.
 * @param {Table} table @param {Wire.Tally} tally @param {Wire.ScoreRow[]} rows @param {App} [app]
 */
export function scores(table, tally, rows, app) {
	const items = rows.map((row) => {
		const line = scoreLine(table, tally, row);
		const opens = app && (row.board || entryButton(app, row) || strikeButton(app, row));
		return el(
			`li${when("me", row.seat === table.me.seat)}`,
			opens ? button(line, () => app.open(rowSheet(row))) : el("div", line),
		);
	});
	return [
		el("ol.scores", items),
		tally.players > rows.length && el("p.note", `Of ${counted(tally.players, "player")}.`),
	];
}

/** @param {Wire.Tally} tally */
function teamScores(tally) {
	const each = isUneven(tally);
	const line = (/** @type {Wire.TeamRow} */ team) => [
		el("span.rank", team.rank),
		el("span.who", `Team ${team.team}`, el("small", members(team))),
		el("b", teamFigure(tally, team), each && " each"),
	];
	return [
		el(
			"ol.scores",
			tally.teams.map((team) => el("li", el("div", line(team)))),
		),
		each && el("p.note", "The teams were of different sizes, so each round counts by a team's mean score."),
	];
}

/** @param {Wire.Tally} tally */
export const uncountedNote = (tally) =>
	tally.scores.some((row) => row.uncounted?.length) && el("p.note", `* ${UNCOUNTED}`);

/** @param {Table} table @param {Wire.Tally} tally */
export const fairness = (table, tally) =>
	el(`p.note${when("alert", table.fairness === "broken")}`, [FAIRNESS[table.fairness], ...roundMarks(tally)].join(" "));

/** @param {App} app */
export const downloads = (app) =>
	el(
		".row",
		button("Save the record", () => app.send({ type: "export", format: "record" })),
		button("Save as CSV", () => app.send({ type: "export", format: "csv", separator: csvSeparator() })),
	);

/** @param {App} app @param {Wire.Tally} tally */
export function tallied(app, tally) {
	const { table } = app;
	const start = () => app.send({ type: "start" });
	// This button comes where Draw and Finish were, so a tap too many lands on it.
	const ask = () =>
		tally.final
			? askFirst(app, questions.rematch(), start, downloads(app))
			: askFirst(app, questions.nextRound(tally.round + 1), start);
	return el(
		"main.pair",
		el(
			".flow",
			el(".felt.mat", podium(tally)),
			tally.teams.length > 0 && card("Teams", teamScores(tally)),
			card(
				"Tally",
				scores(table, tally, tally.scores, app),
				uncountedNote(tally),
				struckNote(tally),
				el(
					".row",
					tally.scores.map((row) => entryButton(app, row)),
					putBackButtons(app, tally),
				),
				table.isHall && finder(app),
			),
		),
		el(
			".flow",
			card("This round", studyButtons(app, tally), callsSoFar(table), fairness(table, tally), downloads(app)),
		),
		starter(app, tally.final ? "Play again" : "Next round", ask),
	);
}
