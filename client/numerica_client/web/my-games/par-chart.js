// My latest scores beside par, oldest first. Each dot leads to its round.
import { dayOf } from "../archive/dates.js";
import { el, tag } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { sum } from "../rules/board.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 310, 10, 110];

/** @param {Api.GameStats} game */
export function parChart({ chart, perfect }) {
	const step = (RIGHT - LEFT) / chart.length;
	const x = (/** @type {number} */ index) => LEFT + step * (index + 0.5);
	const y = (/** @type {number} */ score) => BOTTOM - ((BOTTOM - TOP) * score) / perfect;
	const points = chart.map(({ result, round, ended, kind, score, par }, index) => {
		const words = `${dayOf(ended)}: ${score}${par === null ? "" : `, par ${par}`}. ${kind}.`;
		return tag(
			"a",
			{ href: `#results/${result}/${round}`, "aria-label": words },
			el("title", words),
			tag("rect", { x: x(index) - step / 2, y: 0, width: step, height: BOTTOM }),
			par !== null && tag("path.par", { d: `M${x(index) - Math.min(8, step / 2)} ${y(par)}h${Math.min(16, step)}` }),
			tag("circle", { cx: x(index), cy: y(score), r: Math.min(3.5, step / 2.2) }),
		);
	});
	const [first, last] = [chart[0], chart[chart.length - 1]].map(({ ended }) => dayOf(ended));
	return el(
		"figure",
		tag(
			"svg.chart.against-par",
			{ viewBox: "0 0 320 130", role: "group", "aria-label": "Your scores against par" },
			[0, Math.round(perfect / 2), perfect].map((score) => [
				tag("path", { d: `M${LEFT} ${y(score)}H${RIGHT}` }),
				tag("text", { x: 16, y: y(score) + 3 }, score),
			]),
			tag("text.first", { x: LEFT, y: 125 }, first),
			last !== first && tag("text.last", { x: RIGHT, y: 125 }, last),
			tag("polyline", { points: chart.map(({ score }, index) => `${x(index)},${y(score)}`).join(" ") }),
			points,
		),
		el("figcaption.note", "Dots are your scores, and dashes are par, the expert's score. ", comparison(chart)),
	);
}

/** @param {Api.ChartPoint[]} chart */
function comparison(chart) {
	const gaps = chart.flatMap(({ score, par }) => (par === null ? [] : score - par));
	if (gaps.length < chart.length) return "Par is being worked out…";
	const mean = Number((sum(gaps) / gaps.length).toFixed(1));
	const gap = mean ? `${Math.abs(mean)} ${mean > 0 ? "above" : "below"} par` : "exactly par";
	return `Over ${counted(gaps.length, "round")} you averaged ${gap}.`;
}
