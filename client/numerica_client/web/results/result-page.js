// The lasting page of a match.
import { saveFile } from "../archive/api.js";
import { momentOf } from "../archive/dates.js";
import { myGamesLink } from "../archive/links.js";
import { Page } from "../archive/page.js";
import { copyText, csvSeparator } from "../common/browser-features.js";
import { button, card, el } from "../common/dom.js";
import { addressOf } from "../join/page-address.js";
import { Refusal } from "../rules/board.js";
import { podium } from "../tally/podium.js";
import { teamScores } from "../tally/tally-screen.js";
import { Replay } from "./replay.js";
import { PAGE_ROWS, resultTable } from "./result-table.js";
import { boardsCard, roundCard } from "./round-cards.js";

export class ResultPage extends Page {
	title = "Results";
	search = "";
	offset = 0;
	/** @type {Api.Result | undefined} The first page of rows, which has the winners whatever is searched for later. */ top;
	/** @type {Api.ResultRow | undefined} */ mine;
	replay = new Replay(this.redraw);
	rows = this.fetched(() => this.#getRows());
	record = this.fetched(() => this.#getRecord());
	#round;

	/** @param {Session} session @param {Router} router @param {string} id @param {number} [round] */
	constructor(session, router, id, round) {
		super(session, router);
		this.id = id;
		this.#round = round;
		this.show("", 0);
	}

	/** The chosen round, or else the last. */
	get deal() {
		const deals = this.top?.deals ?? [];
		return deals[(this.#round ?? 0) - 1] ?? deals[deals.length - 1];
	}

	/** @param {number} round */
	chooseRound(round) {
		this.#round = round;
		history.replaceState(null, "", `#results/${this.id}/${round}`);
		this.redraw();
	}

	/** @param {string} search @param {number} offset */
	async show(search, offset) {
		[this.search, this.offset] = [search, offset];
		await this.rows.load();
		if (!this.rows.problem) await this.record.load();
	}

	async #getRows() {
		if (!this.id) throw new Refusal("This link was cut short: it has no result's id after #results/.");
		const { search, offset } = this;
		const query = new URLSearchParams({ q: search, offset: `${offset}`, limit: `${PAGE_ROWS}` });
		/** @type {Api.Result} */ const result = await this.get(`results/${this.id}?${query}`);
		this.mine ??= result.scores.find((row) => row.me);
		if (!this.top) this.#begin(result);
		return { ...result, search, offset };
	}

	/** @param {Api.Result} top */
	#begin(top) {
		this.top = top;
		this.title = `${top.title} results`;
		const lacksPar = () => top.deals.some(({ par }) => par === null);
		this.poll(lacksPar, async () => {
			/** @type {Api.Result} */ const { deals } = await this.get(`results/${this.id}?limit=0`);
			top.deals = deals.slice(0, top.deals.length);
		});
	}

	/** Only the listed rows' boards, since a hall's whole record is large. */
	async #getRecord() {
		const seats = this.rows.value?.scores.map(({ seat }) => seat) ?? [];
		if (!seats.length) return null;
		/** @type {Api.MatchRecord} */ const record = await this.get(`results/${this.id}/record?seats=${seats}`);
		this.replay.add(record, [this.mine?.seat, ...seats]);
		return record;
	}

	content() {
		const { top } = this;
		const retry = () => this.show(this.search, this.offset);
		const links = myGamesLink();
		if (!top)
			return {
				note: "",
				links,
				main: el(
					"main.narrow",
					this.rows.draw(() => null, retry),
				),
			};
		const teams = this.rows.value?.teams ?? [];
		const main = el(
			"main.result-page",
			el(
				".flow",
				el(".felt.mat", podium(top)),
				teams.length > 0 && card("Teams", teamScores({ ...top, teams })),
				card("Table", resultTable(this, top, retry)),
			),
			el(
				".flow",
				roundCard(this, top),
				card(
					"Replay",
					this.record.draw(() => this.replay.draw(top.rules, this.deal)),
				),
			),
			boardsCard(this, top),
			this.#keepCard(top),
		);
		return { note: momentOf(top.ended), links, main };
	}

	/** @param {Api.Result} result */
	#keepCard({ id, game, day, room, match, sees_all, challenge }) {
		/** @param {string} text @param {string} path @param {string} ending */
		const saver = (text, path, ending) =>
			button(text, () =>
				this.attempt(() =>
					saveFile(this.player, `results/${id}/${path}`, `${game}-${day}-${room}-${match}.${ending}`, (words) =>
						this.tell(words),
					),
				),
			);
		const copy = () =>
			this.tell(copyText(document.querySelector(".address") ?? undefined) ? "Copied." : "Copy the selected address.");
		return card(
			"Keep or share",
			el("p", `Match ${match} in room ${room}`),
			el("p.address", `${addressOf("")}#results/${id}`),
			el(
				"p.note",
				`Anybody with this link can see this page${challenge ? ", once they have finished the challenge or it has closed" : ""}.`,
				!sees_all && " The files have the rows that you see.",
			),
			el(
				".row",
				button("Copy link", copy),
				saver("Save the record", "record", "json"),
				saver("Save for a spreadsheet", `csv?separator=${encodeURIComponent(csvSeparator())}`, "csv"),
			),
		);
	}
}
