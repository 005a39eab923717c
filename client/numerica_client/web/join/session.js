// Getting a seat, going back to a saved one, and losing it.
import { call } from "../archive/api.js";
import { askToKeepStorage, stayAwake } from "../common/browser-features.js";
import { newSecret } from "../common/storage.js";
import { Connection } from "../connection/connection.js";
import * as saved from "../connection/saved-seats.js";
import { Guard } from "../input/guard.js";
import { currentPlayer, dropPlayer, newPlayer, playerNamed, savedPlayer, usePlayer } from "../player/saved-players.js";
import { App } from "../room/app.js";
import { isSoloGame, SOLO_NAME, SOLO_SETTINGS, Solo } from "../solo/solo.js";
import {
	archiveRoute,
	codeInAddress,
	codeOfPlace,
	goToAddress,
	isBigScreen,
	pageOfCode,
	placeOf,
	replaceWithPage,
	showAddress,
	singleUseKey,
} from "./page-address.js";
import { Peek } from "./peek.js";

/** Endings after which the token is of no more use. */
const FINAL = ["left", "bad_token", "closed"];
/** Endings after which Play now opens a new room. */
const GONE = [...FINAL, "no_such_room", "room_damaged", "removed"];
/** Of the code of a challenge, an attempt, a club or a card. Hardly any room's is as long. */
const LONG_CODE = 8;

export class Session {
	/** Whether the address may be a challenge's, so that a room's door must not be shown. */ isOpening = false;
	/** Why the seat in an attempt ended, for the challenge's page to say. */ lastWords = "";
	#startsAtOnce = false;
	/** @type {Connection | undefined} */ connection;
	/** @type {App | undefined} Set once there is a seat. */ app;
	#token = "";
	/** Used for every attempt to join until one is welcomed, so that they all get the same seat. */
	#joinToken = "";
	/** @type {Player | undefined} Whose seat it is. A big screen is nobody's. */ #player;
	/** A name that the server refuses must not stay behind as a player. */
	#isNewPlayer = false;
	/** @type {(() => void) | undefined} What to do if the seat's token turns out to have been replaced. */ #rejoin;
	/** @type {{game?: string} | undefined} What Play now asked for, until there is a seat. */ #solo;
	/** Whether the player had no name until now, so that the server knows none of theirs. */ #isNewName = false;

	/** @param {() => void} redraw */
	constructor(redraw) {
		this.redraw = redraw;
		this.guard = new Guard(redraw);
		this.peek = new Peek(redraw);
	}

	get status() {
		return this.connection?.link.status;
	}

	get isResuming() {
		return !!this.#token && this.#token !== this.#joinToken;
	}

	get savedSeats() {
		return saved.savedSeats(placeOf(codeInAddress())).filter(({ token }) => token !== this.#joinToken);
	}

	start() {
		const room = codeInAddress();
		if (!room) return;
		showAddress(room);
		const seat = saved.ownSeat(placeOf(room));
		if (singleUseKey) this.connect({ type: "claim", room, key: singleUseKey });
		else if (seat) this.resume(seat);
		else if (isBigScreen) this.showScreen();
		else this.#checkCode();
	}

	/** Looks at the room of the address, or goes to the page of whatever else its code stands for. */
	async #checkCode(lastWords = "") {
		const [code, { connection }] = [codeInAddress(), this];
		this.isOpening = code.length === LONG_CODE && !isBigScreen;
		if (!this.isOpening) return code && !isBigScreen && this.peek.ask(code);
		/** @type {Api.Meaning | undefined} */
		const meaning = await call(undefined, "GET", `codes/${code}`).catch(() => undefined);
		if (connection !== this.connection) return;
		const page = meaning && pageOfCode(meaning);
		this.isOpening = false;
		this.lastWords = page && !archiveRoute() ? lastWords : "";
		if (page) this.leaveFor(archiveRoute() ? location.hash : page);
		else this.peek.ask(code);
		this.redraw();
	}

	/** Shows a page of the archive in place of the room. Its seat stays saved. @param {string} hash */
	leaveFor(hash) {
		this.#leavePage();
		replaceWithPage(hash);
	}

	/** Begins or goes on with an attempt at the challenge of the address. @param {Player} player */
	attempt(player, startsAtOnce = false) {
		this.join(player.name, "player", player);
		this.isOpening = true;
		this.#startsAtOnce = startsAtOnce;
	}

	/** Goes on with this player's last solo game, or begins one. No name is asked for. @param {string} [game] */
	playSolo(game) {
		const player = currentPlayer() ?? newPlayer("");
		const seat = saved.everySeat().find((one) => one.solo && one.player === player.key && codeOfPlace(one.place));
		this.moveTo(seat ? codeOfPlace(seat.place) : "");
		if (!seat) return this.#openSolo(player, game);
		this.takeBack(seat);
		this.#solo = { game };
	}

	/** @param {Player} player @param {string} [game] */
	#openSolo(player, game) {
		showAddress("");
		this.create(player.name || SOLO_NAME, "player", { ...SOLO_SETTINGS, game }, player);
		this.#solo = { game };
	}

	showScreen() {
		this.join("Big screen", "watcher");
	}

	/** @param {string} name @param {Wire.Me["role"]} role @param {Wire.SentCreate["settings"]} [settings] */
	create(name, role, settings, player = playerNamed(name)) {
		this.#solo = undefined;
		this.#playAs(player);
		this.connect({ type: "create", name, role, settings, player: this.#player?.key });
	}

	/**
	 * The seat is saved before it is asked for, since the server may give it and the welcome be lost.
	 * @param {string} name @param {Wire.Me["role"]} role @param {Player} [player] if not the one of that name
	 */
	join(name, role, player) {
		const room = codeInAddress();
		this.#playAs(isBigScreen ? undefined : (player ?? playerNamed(name)));
		this.#joinToken ||= newSecret();
		this.#token = this.#joinToken;
		const key = this.#player?.key;
		saved.hold(placeOf(room), this.#token, name, { joiningAs: role, player: key });
		this.connect({ type: "join", room, name, role, token: this.#token, screen: isBigScreen, player: key });
	}

	/** @param {saved.Saved} seat */
	resume({ place, token, name, joiningAs, player }) {
		if (joiningAs) {
			this.#joinToken = token;
			return this.join(name, joiningAs, savedPlayer(player));
		}
		this.#playAs(savedPlayer(player));
		this.#token = token;
		saved.hold(place, token, name);
		this.connect({ type: "resume", room: codeInAddress(), token });
	}

	/** As `resume`, but also from a linked device that has taken the seat. A mere reload must not. @param {saved.Saved} seat */
	takeBack(seat) {
		const { name, role } = seat;
		const player = savedPlayer(seat.player);
		this.resume(seat);
		if (player && role) this.#rejoin = () => this.join(name, role, player);
	}

	/** Takes a player's seat in the room of the address. @param {Player} player @param {string} name @param {Wire.Me["role"]} role */
	goOn(player, name, role) {
		if (this.app && this.#player?.key === player.key && this.app.table.me.role === role) return;
		this.#leavePage();
		// A saved seat may have moves that never reached the server.
		const seat = this.savedSeats.find((one) => one.player === player.key && one.role === role);
		if (seat) this.takeBack(seat);
		else this.join(name, role, player);
	}

	/** Goes to a room's address, or with no code to the front page. A seat in another room stays saved. @param {string} code */
	moveTo(code) {
		if (code !== this.app?.table.code) this.#leavePage();
		goToAddress(code);
	}

	#leavePage() {
		this.release();
		this.connection?.link.abandon();
		this.app = this.connection = undefined;
		this.#token = this.#joinToken = "";
		this.#solo = undefined;
		this.peek.stop();
		this.peek = new Peek(this.redraw);
		this.isOpening = this.#startsAtOnce = false;
	}

	/** @param {Player | undefined} player */
	#playAs(player) {
		this.#player = player;
		this.#isNewPlayer = !!player && !savedPlayer(player.key);
		this.#isNewName ||= !!player?.name && savedPlayer(player.key)?.name === "";
		this.#rejoin = undefined;
		if (player) usePlayer(player);
	}

	/** @param {import("../connection/link.js").Greeting} hello */
	connect(hello) {
		this.peek.stop();
		this.app = undefined;
		this.connection?.link.abandon();
		this.connection = new Connection(
			hello,
			{
				receive: (message) => this.#receive(message),
				changed: () => this.#changed(),
				mayResume: () => !saved.heldElsewhere(this.#token),
			},
			saved.unackedOf(this.#token),
		);
		this.redraw();
	}

	release() {
		saved.release(this.#token);
	}

	/** @param {Message} message */
	#receive(message) {
		if (message.type === "welcome" && this.connection) {
			if (this.#token !== message.token) saved.forget(this.#token);
			const isSolo = !!this.#solo || (!!this.#joinToken && isSoloGame(message.view.room));
			this.#token = message.token;
			this.#joinToken = "";
			this.#isNewPlayer = false;
			this.#rejoin = undefined;
			if (message.link_code) this.#becomeSeatsPlayer(message.view.me.name, message.link_code);
			this.#saveSeat(message, isSolo);
			showAddress(message.room);
			this.app ??= new App(this.connection, this.guard, this.redraw);
			this.app.playerKey = this.#player?.key ?? "";
			if (this.#startsAtOnce && this.app.table.offer("start")) this.app.send({ type: "start" });
			this.isOpening = this.#startsAtOnce = false;
			this.#setUpSolo(this.app, isSolo);
			this.#tellNewName();
			stayAwake();
			askToKeepStorage();
		}
		this.app?.hear(message);
	}

	/** @param {App} app @param {boolean} isSolo */
	#setUpSolo(app, isSolo) {
		if (isSolo || saved.everySeat().some(({ token, solo }) => solo && token === this.#token))
			app.solo ??= new Solo(app);
		if (this.#solo) app.solo?.begin(this.#solo.game);
		this.#solo = undefined;
	}

	#tellNewName() {
		// It only names the player on a device that is linked later, so a failure needs no message.
		if (this.#isNewName) call(this.#player, "PATCH", "me", { name: this.#player?.name }).catch(() => {});
		this.#isNewName = false;
	}

	/** The seat of `host --web` was made by the terminal's player. @param {string} name @param {string} code */
	#becomeSeatsPlayer(name, code) {
		this.#player = playerNamed(name);
		usePlayer(this.#player);
		// It is refused where an earlier evening has linked the two already.
		call(this.#player, "POST", "me/link", { code }).catch(() => {});
	}

	/** @param {Wire.Welcome} welcome @param {boolean} solo */
	#saveSeat({ room, token, view: { me } }, solo) {
		const [place, player] = [placeOf(room), this.#player?.key];
		// A player has one seat of a role, so any other token for it has just been replaced.
		for (const seat of saved.savedSeats(place))
			if (player && seat.player === player && seat.role === me.role && seat.token !== token) saved.forget(seat.token);
		saved.hold(place, token, me.name, { player, role: me.role, ...(solo && { solo }) });
	}

	#changed() {
		this.app?.closeOutdatedSheet();
		if (this.app) saved.keepUnacked(this.#token, this.app.table.pending.unacked);
		if (this.status?.state === "ended") {
			const { reason = "" } = this.status;
			const wasNeverSeated = this.#token === this.#joinToken && !["removed", "replaced"].includes(reason);
			const isSoloGone = this.#solo && GONE.includes(reason);
			if (wasNeverSeated || isSoloGone || FINAL.includes(reason)) saved.forget(this.#token);
			if (wasNeverSeated && this.#isNewPlayer && this.#player) dropPlayer(this.#player);
			// A tab that was replaced must not free the seat for a third.
			if (reason !== "replaced") this.release();
			this.app = undefined;
			this.#token = "";
			if (isSoloGone && this.#player) this.#openSolo(this.#player, this.#solo?.game);
			else if (reason === "bad_token") this.#rejoin?.();
			else this.#solo = undefined;
			if (this.status?.state === "ended") this.#checkCode(this.status.message);
		}
		this.redraw();
	}
}
