// One visit to the page: from the door to a seat, and out again.
import { Connection } from "../seat/connection.js";
import * as saved from "../seat/saved.js";
import { codeInAddress, isBigScreen, placeOf, showAddress, singleUseKey } from "./address.js";
import { App } from "./app.js";
import { stayAwake } from "./devices.js";

/** Endings after which the token is of no more use. */
const FINAL = ["left", "bad_token", "closed"];

export class Visit {
	/** @type {Connection | undefined} */ connection;
	/** @type {App | undefined} Set once there is a seat. */ app;
	#token = "";

	/** @param {() => void} redraw */
	constructor(redraw) {
		this.redraw = redraw;
	}

	get status() {
		return this.connection?.link.status;
	}

	get isResuming() {
		return !!this.#token;
	}

	get savedSeats() {
		return saved.savedSeats(placeOf(codeInAddress()));
	}

	arrive() {
		const room = codeInAddress();
		if (!room) return;
		showAddress(room);
		const seat = saved.ownSeat(placeOf(room));
		if (singleUseKey) this.enter({ type: "claim", room, key: singleUseKey });
		else if (seat) this.resume(seat);
		else if (isBigScreen) this.showScreen();
	}

	showScreen() {
		this.enter({ type: "join", room: codeInAddress(), name: "Big screen", role: "watcher" });
	}

	/** @param {saved.Saved} seat */
	resume({ place, token, name }) {
		this.#token = token;
		saved.hold(place, token, name);
		this.enter({ type: "resume", room: codeInAddress(), token });
	}

	/** @param {import("../seat/link.js").Greeting} hello */
	enter(hello) {
		this.app = undefined;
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

	depart() {
		saved.release(this.#token);
	}

	/** @param {import("../seat/table.js").Message} message */
	#receive(message) {
		if (message.type === "welcome" && this.connection) {
			if (this.#token !== message.token) saved.forget(this.#token);
			this.#token = message.token;
			saved.hold(placeOf(message.room), message.token, message.view.me.name);
			showAddress(message.room);
			this.app ??= new App(this.connection, this.redraw);
			stayAwake();
		}
		this.app?.hear(message);
	}

	#changed() {
		if (this.app) saved.keepUnacked(this.#token, this.app.table.pending.unacked);
		if (this.status?.state === "ended") {
			if (FINAL.includes(this.status.reason ?? "")) saved.forget(this.#token);
			// A tab that was replaced must not free the seat for a third.
			if (this.status.reason !== "replaced") this.depart();
			this.app = undefined;
			this.#token = "";
		}
		this.redraw();
	}
}
