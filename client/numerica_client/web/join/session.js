// Getting a seat, going back to a saved one, and losing it.
import { stayAwake } from "../common/browser-features.js";
import { Connection } from "../connection/connection.js";
import * as saved from "../connection/saved-seats.js";
import { Guard } from "../input/guard.js";
import { App } from "../room/app.js";
import { codeInAddress, isBigScreen, placeOf, showAddress, singleUseKey } from "./page-address.js";

/** Endings after which the token is of no more use. */
const FINAL = ["left", "bad_token", "closed"];

/** 24 random bytes, in the URL-safe alphabet. */
const newToken = () =>
	btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))))
		.replaceAll("+", "-")
		.replaceAll("/", "_");

export class Session {
	/** @type {Connection | undefined} */ connection;
	/** @type {App | undefined} Set once there is a seat. */ app;
	#token = "";
	/** Used for every attempt to join until one is welcomed, so that they all get the same seat. */
	#joinToken = "";

	/** @param {() => void} redraw */
	constructor(redraw) {
		this.redraw = redraw;
		this.guard = new Guard(redraw);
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
	}

	showScreen() {
		this.join("Big screen", "watcher");
	}

	/**
	 * The seat is saved before it is asked for, since the server may give it and the welcome be lost.
	 * @param {string} name @param {Wire.Me["role"]} role
	 */
	join(name, role) {
		const room = codeInAddress();
		this.#joinToken ||= newToken();
		this.#token = this.#joinToken;
		saved.hold(placeOf(room), this.#token, name, role);
		this.connect({ type: "join", room, name, role, token: this.#token, screen: isBigScreen });
	}

	/** @param {saved.Saved} seat */
	resume({ place, token, name, joiningAs }) {
		if (joiningAs) {
			this.#joinToken = token;
			return this.join(name, joiningAs);
		}
		this.#token = token;
		saved.hold(place, token, name);
		this.connect({ type: "resume", room: codeInAddress(), token });
	}

	/** @param {import("../connection/link.js").Greeting} hello */
	connect(hello) {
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
			this.#token = message.token;
			this.#joinToken = "";
			saved.hold(placeOf(message.room), message.token, message.view.me.name);
			showAddress(message.room);
			this.app ??= new App(this.connection, this.guard, this.redraw);
			stayAwake();
		}
		this.app?.hear(message);
	}

	#changed() {
		this.app?.closeOutdatedSheet();
		if (this.app) saved.keepUnacked(this.#token, this.app.table.pending.unacked);
		if (this.status?.state === "ended") {
			const { reason = "" } = this.status;
			const wasNeverSeated = this.#token === this.#joinToken && !["removed", "replaced"].includes(reason);
			if (wasNeverSeated || FINAL.includes(reason)) saved.forget(this.#token);
			// A tab that was replaced must not free the seat for a third.
			if (reason !== "replaced") this.release();
			this.app = undefined;
			this.#token = "";
		}
		this.redraw();
	}
}
