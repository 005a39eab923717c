// A seat's link to its room, which mends itself.

/** @typedef {import("./table.js").Message} Message */
/** @typedef {Wire.SentCreate | Wire.SentJoin | Wire.SentResume | Wire.SentClaim} Greeting */
/** @typedef {{state: "dialling" | "up" | "down" | "ended", message: string, reason?: string}} Status */

// Together these notice a dead link within ten seconds.
const QUIET_MS = 3000;
const PATIENCE_MS = 6000;
/** Refusals of a resume that time may cure. */
const PASSING = ["unavailable", "room_elsewhere", "limit"];
const NO_SOCKETS =
	"The server is running, but its WebSocket is blocked. A proxy in between must pass WebSockets and the Host header.";

/** Jittered, so that a hall does not come back in the same instant. @param {number} failures */
const backOff = (failures) => Math.min(3000, 200 * 2 ** failures) * (0.25 + 0.75 * Math.random());

export class Link {
	/** @type {Status} */ status = { state: "dialling", message: "Connecting…" };
	/** @type {WebSocket | null} */ #socket = null;
	#timer = 0;
	#failures = 0;
	#blocked = 0;
	/** @type {Greeting} */ #hello;
	#owner;

	/**
	 * @param {Greeting} hello
	 * @param {{receive(message: Message): void, changed(): void, mayResume(): boolean}} owner
	 */
	constructor(hello, owner) {
		this.#hello = hello;
		this.#owner = owner;
		this.#dial();
	}

	/**
	 * Lost if the link is down; whoever cares sends it again after the next welcome.
	 * @param {Wire.ClientFrame} command
	 */
	send(command) {
		if (this.status.state === "up") this.#socket?.send(JSON.stringify(command));
	}

	/** For a phone that was unlocked: its timers slept, and its socket may be dead. */
	wake() {
		if (this.status.state === "up") this.#probe();
		else if (this.status.state === "down" && !this.#socket) this.#redial();
	}

	/** @param {string} reason @param {string} message */
	end(reason, message) {
		this.#hangUp();
		this.#change({ state: "ended", reason, message });
	}

	#dial() {
		const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
		socket.onopen = () => socket.send(JSON.stringify({ ...this.#hello, protocol: 1 }));
		socket.onmessage = ({ data }) => this.#read(JSON.parse(data));
		socket.onclose = () => this.#lost();
		this.#socket = socket;
		this.#wait(PATIENCE_MS, () => this.#lost());
	}

	#redial() {
		if (this.#owner.mayResume()) this.#dial();
		else this.end("replaced", "Your seat was taken over in another tab.");
	}

	/** @param {Message[]} frame */
	#read(frame) {
		this.#wait(QUIET_MS, () => this.#probe());
		for (const message of frame) {
			if (message.type === "bye") return this.#refused(message.reason, message.message, message.retry);
			if (message.type === "error" && this.status.state !== "up") {
				return this.#refused(message.code, message.message, PASSING.includes(message.code));
			}
			if (message.type === "pong") this.#failures = 0;
			if (message.type === "welcome") {
				this.#hello = { type: "resume", room: message.room, token: message.token };
				this.#blocked = 0;
				this.status = { state: "up", message: "" };
			}
			this.#owner.receive(message);
		}
		this.#owner.changed();
	}

	#probe() {
		this.send({ type: "ping" });
		this.#wait(PATIENCE_MS, () => this.#lost());
	}

	async #lost() {
		const { status } = this;
		this.#hangUp();
		if (status.state === "up") return this.#refused("lost", "The connection is lost.", true);
		// A page is never told why a socket failed, but plain HTTP getting through tells a proxy from a dead server.
		const answer = await fetch("healthz", { signal: AbortSignal.timeout?.(QUIET_MS) }).catch(() => null);
		if (this.#socket || this.status !== status) return;
		this.#blocked = answer?.ok ? this.#blocked + 1 : 0;
		// Once may be a server that has just come back.
		const sure = this.#blocked > (this.#hello.type === "resume" ? 1 : 0);
		this.#refused("lost", sure ? NO_SOCKETS : "The server cannot be reached.", true);
	}

	/**
	 * Only a resume is tried again: a second join could take a second seat.
	 * @param {string} reason @param {string} message @param {boolean} passing
	 */
	#refused(reason, message, passing) {
		if (!passing || this.#hello.type !== "resume") return this.end(reason, message);
		this.#hangUp();
		this.#wait(backOff(this.#failures++), () => this.#redial());
		this.#change({ state: "down", message: `${message} Reconnecting…` });
	}

	#hangUp() {
		clearTimeout(this.#timer);
		if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
		this.#socket?.close();
		this.#socket = null;
	}

	/** @param {number} ms @param {() => void} then */
	#wait(ms, then) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(then, ms);
	}

	/** @param {Status} status */
	#change(status) {
		this.status = status;
		this.#owner.changed();
	}
}
