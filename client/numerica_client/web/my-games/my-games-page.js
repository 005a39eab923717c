// My games: those to go on with, past matches, statistics and devices.
import { Page } from "../archive/page.js";
import { clearsIdleStorage } from "../common/browser-features.js";
import { card, el, tag } from "../common/dom.js";
import { devicesCard, getMe } from "../player/devices.js";
import { linkQuestion, typeCodeButton } from "../player/linking.js";
import { playerCard } from "../player/player-card.js";
import { currentPlayer, outlastsPage } from "../player/saved-players.js";
import { openSeats, pastMatches } from "./matches.js";
import { statistics } from "./statistics.js";

const APART = { "#daily": "The daily", "#challenges": "Challenges", "#clubs": "Clubs", "#puzzles": "Puzzles" };
const MAY_BE_CLEARED =
	"This browser may forget you if you do not play here for seven days. Link another device to keep your games.";
const NOT_KEPT =
	"This browser's storage is blocked or full, so it will not know you after a reload. " +
	"To keep these games, link another device now.";

export class MyGamesPage extends Page {
	title = "My games";
	#fetched = this.fetched(() => this.getAll());

	/** @param {Session} session @param {Router} router @param {string} [linkCode] from a link that was opened */
	constructor(session, router, linkCode) {
		super(session, router);
		if (linkCode !== undefined) this.open(linkQuestion(this, linkCode));
		this.refresh();
	}

	/** Starts afresh, as whoever is now this tab's player. */
	async refresh() {
		const fetched = this.fetched(() => this.getAll());
		[this.player, this.#fetched] = [currentPlayer(), fetched];
		this.redraw();
		if (!this.player) return;
		await fetched.load();
		const mine = fetched.value;
		if (!mine) return;
		const lacksPar = () => mine.stats.games.some(({ chart }) => chart.some(({ par }) => par === null));
		// A request with a key that has been forgotten would make a player of it again.
		this.poll(
			() => fetched === this.#fetched && lacksPar(),
			async () => {
				mine.stats = await this.get("me/stats");
			},
		);
	}

	async getAll() {
		/** @type {[Api.Me, Api.OpenSeats, Api.MyResults, Api.Stats]} */
		const [me, { seats }, matches, stats] = await Promise.all([
			getMe(this),
			this.get("me/seats"),
			this.get("me/results"),
			this.get("me/stats"),
		]);
		return { me, seats, matches, stats };
	}

	content() {
		const { player } = this;
		const mine = this.#fetched.value;
		const note = el("bdi", player?.name);
		if (!player) {
			const nothingYet = card(
				"No games yet",
				el("p", "Every match that you play in this browser will be listed here. There is nothing to sign up for."),
				el("p", "Have you played on another device? Make a link code there, under My games."),
				typeCodeButton(this),
			);
			return { note, links: null, main: el("main.narrow", nothingYet) };
		}
		const waiting = this.#fetched.draw(
			() => null,
			() => this.refresh(),
		);
		if (!mine) return { note, links: null, main: el("main.narrow", waiting) };
		const main = el(
			"main.pair.my-games",
			el(
				".flow",
				!outlastsPage(player) && el("p.waiting", NOT_KEPT),
				outlastsPage(player) && clearsIdleStorage && el("p.note", MAY_BE_CLEARED),
				openSeats(this, player, mine.seats),
				el(
					".row",
					Object.entries(APART).map(([href, text]) => tag("a.button", { href }, text)),
				),
				pastMatches(this, mine.matches),
			),
			el(".flow", statistics(mine.stats), devicesCard(this, player, mine.me), playerCard(this, player)),
		);
		return { note, links: null, main };
	}
}
