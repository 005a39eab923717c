// For the owner: who has done each challenge, and how each member plays against par.
import { saveFile } from "../archive/api.js";
import { slidingTable } from "../archive/tables.js";
import { closing } from "../challenges/terms.js";
import { csvSeparator } from "../common/browser-features.js";
import { button, card, el, named, tag } from "../common/dom.js";
import { applying } from "../common/wording.js";
import { ClubFrame } from "./club-frame.js";

/** Each reading is much work for the server. */
const MOST_POLLS = 10;

export class ProgressPage extends ClubFrame {
	title = "Progress";
	tab = /** @type {const} */ ("progress");
	/** @type {Fetched<Api.Progress>} */
	#progress = this.fetched(() => this.get(`${this.path}/progress?${this.seasonQuery}`));

	/** @param {boolean} isUnasked */
	async load(isUnasked) {
		await this.#progress.load(isUnasked);
		const lacksPar = () => this.#progress.value?.pars_awaited;
		if (!isUnasked) this.poll(lacksPar, () => this.#progress.load(true), MOST_POLLS);
	}

	/** @param {Api.Club} club */
	body(club) {
		const query = `separator=${encodeURIComponent(csvSeparator())}&${this.seasonQuery}`;
		const name = `progress-season-${this.season ?? club.seasons[0].number}.csv`;
		const save = () =>
			this.attempt(() =>
				saveFile(this.player, `${this.path}/progress/csv?${query}`, name, (words) => this.tell(words)),
			);
		return [
			this.seasonField(club, () => this.load(false)),
			this.#progress.draw((progress) => [
				card("Homework", homeworkList(progress)),
				card("Each member", membersTable(progress), button("Save for a spreadsheet", save)),
			]),
		];
	}
}

/** Newest first, since that is the one that a teacher asks about. @template T @param {T[]} oldestFirst */
const numbered = (oldestFirst) => oldestFirst.map((each, at) => ({ ...each, at, number: at + 1 })).reverse();

/** @param {Api.Progress} progress */
function homeworkList({ homework, members }) {
	if (!homework.length) return el("p.note", "No challenge has been set in this season.");
	const items = numbered(homework).map((each) => {
		const who = el("span.who", named({ name: each.title }), el("small", closing(each)));
		const done = el("span.done", el("b", each.finished), ` of ${members.length}`);
		return el("li", tag("a", { href: `#challenge/${each.code}` }, el("span.rank", `#${each.number}`), who, done));
	});
	return el("ol.scores", items);
}

/** @param {Api.Progress} progress */
function membersTable({ homework, members, pars_awaited }) {
	if (!members.length) return el("p.note", "Nobody is a member yet.");
	const lines = members.map((member) =>
		el(
			"tr",
			tag("th", { scope: "row" }, named(member)),
			numbered(member.homework).map(homeworkCell),
			el("td", member.against_par === null ? "–" : signed(member.against_par)),
			el("td", trend(member.latest)),
			el("td", member.mean?.toFixed(1) ?? "–"),
			el("td", member.rounds),
		),
	);
	const headings = numbered(homework).map(({ title, number }) => tag("abbr", { title }, `#${number}`));
	const notes = applying({
		"On a narrow screen, slide the table for the rest.": true,
		"A score in brackets is unfinished, and a dash is not begun.": homework.length,
		"Par is the expert's score on the same calls. The bars show the latest rounds against it.": true,
		"An open challenge's par is left out until it closes or you have finished it.": homework.some(({ open }) => open),
		"Par is still being worked out for some rounds.": pars_awaited,
	});
	return [
		slidingTable("table.progress", "Progress", ["Name", ...headings, "To par", "Latest", "Mean", "Rounds"], lines),
		el("p.note", notes.join(" ")),
	];
}

/** @param {Api.HomeworkDone} done */
function homeworkCell({ stage, total }) {
	if (stage === "finished") return el("td", el("b", total));
	return el("td.note", stage === "playing" ? `(${total})` : "–", el("span.unseen", ` ${stage}`));
}

/** @param {number} gap */
function signed(gap) {
	const size = Number(Math.abs(gap).toFixed(1));
	return size ? `${gap > 0 ? "+" : "−"}${size}` : "0";
}

/** A bar for each round, up or down from par. All members' bars have one scale. @param {number[]} gaps */
function trend(gaps) {
	const [step, par, deepest] = [9, 8, 24];
	const bars = gaps.map((gap, at) => {
		const length = Math.max(-par, Math.min(deepest, -gap)) || -1;
		return tag(gap < 0 ? "path.below" : "path.above", { d: `M${step * at + step / 2} ${par}v${length}` });
	});
	const width = step * gaps.length;
	const props = { width, height: par + deepest, role: "img", "aria-label": gaps.map(signed).join(", ") };
	return gaps.length > 0 && tag("svg.trend", props, tag("path", { d: `M0 ${par}h${width}` }), bars);
}
