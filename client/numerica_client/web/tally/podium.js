// The first three, and who has won.
import { disc } from "../common/counters.js";
import { el, named, tag, when } from "../common/dom.js";
import { counted, headline, isUneven, members, teamFigure } from "../common/wording.js";

const STEPS = 3;
const LONG_HEADING = 24;

/** @param {import("../common/wording.js").Outcome} tally */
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
				disc(row.figure, [0.24, 0.69, 0.14][row.rank - 1]),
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
