// My scores in each game, and my record against the people whom I play most.
import { card, el, named, tag } from "../common/dom.js";
import { counted, listed, percent } from "../common/wording.js";
import { parChart } from "./par-chart.js";

const OWN_PLAY = "Own play";

/** @param {Api.Stats} stats */
export function statistics({ games, opponents, hosted, called }) {
	const duties = [hosted && `hosted ${hosted}`, called && `called ${called}`].flatMap((duty) => duty || []);
	const record = opponents.map((one) => [named(one), one.won, one.lost, one.tied]);
	return [
		games.map(gameCard),
		record.length > 0 && card("Against other players", table(["Name", "Won", "Lost", "Tied"], record)),
		duties.length > 0 && el("p.note", `Of your matches, you ${listed(duties)}.`),
	];
}

/** @param {Api.GameStats} game */
function gameCard(game) {
	const { title, kinds, perfect, yardstick } = game;
	const own = kinds.find(({ kind }) => kind === OWN_PLAY);
	const share = own
		? `You made ${perfect} in ${own.perfect} of ${counted(own.rounds, "round")} of own play (${percent(own.perfect / own.rounds)}).`
		: "No own play yet, which means a round on an unknown order without help.";
	const rows = kinds.map((one) => [one.kind, one.rounds, one.mean.toFixed(1), one.best, one.perfect]);
	return card(
		title,
		parChart(game),
		el("p", el("b", share), " ", yardstick),
		table(["Kind of round", "Rounds", "Mean", "Best", `${perfect}s`], rows),
	);
}

/** @param {string[]} headings @param {Child[][]} rows */
function table(headings, rows) {
	const top = headings.map((text) => tag("th", { scope: "col" }, text));
	const lines = rows.map(([first, ...figures]) =>
		el(
			"tr",
			tag("th", { scope: "row" }, first),
			figures.map((figure) => el("td", figure)),
		),
	);
	return el("table", el("thead", el("tr", top)), el("tbody", lines));
}
