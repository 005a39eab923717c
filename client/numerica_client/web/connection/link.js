// The WebSocket to a room. It notices when the link is dead, and reconnects.

/** @typedef {Wire.SentCreate | Wire.SentJoin | Wire.SentResume | Wire.SentClaim | Wire.SentPeek} Greeting */
/** @typedef {{state: "dialling" | "up" | "down" | "ended", message: string, reason?: string}} Status */

// Together these notice a dead link within ten seconds.
const QUIET_MS = 3000;
const PATIENCE_MS = 6000;
/** A pong is overdue after this, and twice the time that the last one took. */
const OVERDUE_MS = 1000;
/** For a link or a server that has just come back, and answers on both sockets. */
const LAST_CHANCE_MS = 250;
/** Refusals of a resume that time may cure. */
const PASSING = ["unavailable", "room_elsewhere", "limit"];
/** Fewer may be a weak signal, or a server that has just come back. */
const BLOCKED_DIALS = 3;
const LOST = "The connection is lost.";
const NO_SOCKETS =
	"The server is running, but its WebSocket is blocked. A proxy in between must pass WebSockets and the Host header.";

/** Jittered, so that a hall does not come back in the same instant. @param {number} failures */
const backOff = (failures) => Math.min(3000, 200 * 2 ** failures) * (0.25 + 0.75 * Math.random());

const openSocket = () => new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));

export class Link {
	/** @type {Status} */ status = { state: "dialling", message: "Connecting…" };
	/** @type {WebSocket | null} */ #socket = null;
	/** @type {WebSocket | null} */ #spare = null;
	#timer = 0;
	#spareTimer = 0;
	#roundTrip = 0;
	#failures = 0;
	#blocked = 0;
	#helloSent = false;
	/** Whether plain HTTP failed too, when it was last tried. */
	#isUnreachable = false;
	/** @type {((answered: boolean) => void)[]} One for each ping on its way. */ #pings = [];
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

	/**
	 * Calls back when all that was sent before has been answered, or with false when the link is lost first.
	 * @param {(answered: boolean) => void} then
	 */
	ping(then) {
		this.#pings.push(then);
		this.send({ type: "ping" });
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

	/** Stops for good, and tells nobody: the owner has made another link. */
	abandon() {
		this.#hangUp();
		this.status = { state: "ended", message: "" };
	}

	#hangUp() {
		clearTimeout(this.#timer);
		this.#dropSpare();
		if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
		this.#socket?.close();
		this.#socket = null;
		for (const then of this.#pings.splice(0)) then(false);
	}

	/** @param {WebSocket} [spare] one that is open already */
	#dial(spare) {
		const socket = spare ?? openSocket();
		const sayHello = () => {
			this.#helloSent = true;
			socket.send(JSON.stringify({ ...this.#hello, protocol: 1, described: true }));
		};
		this.#helloSent = false;
		if (spare) sayHello();
		else socket.onopen = sayHello;
		socket.onmessage = ({ data }) => this.#read(JSON.parse(data));
		socket.onclose = () => this.#lost();
		this.#socket = socket;
		this.#wait(PATIENCE_MS, () => this.#lost());
	}

	#redial() {
		if (!this.#owner.mayResume()) this.end("replaced", "Your seat was taken over in another tab.");
		else if (this.#isUnreachable) this.#checkServer();
		else this.#dial();
	}

	/** @param {Message[]} frame */
	#read(frame) {
		this.#wait(QUIET_MS, () => this.#probe());
		this.#dropSpare();
		for (const message of frame) {
			if (message.type === "bye") return this.#refused(message.reason, message.message, message.retry);
			if (message.type === "error" && (this.status.state !== "up" || message.code === "challenge_over")) {
				const passing = this.#hello.type === "resume" && PASSING.includes(message.code);
				return this.#refused(message.code, message.message, passing);
			}
			if (message.type === "pong") {
				this.#failures = 0;
				this.#pings.shift()?.(true);
			}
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
		const asked = performance.now();
		this.ping((answered) => {
			this.#roundTrip = answered ? performance.now() - asked : 0;
		});
		this.#wait(PATIENCE_MS, () => this.#lost());
		this.#dropSpare();
		this.#spareTimer = setTimeout(() => this.#openSpare(), OVERDUE_MS + 2 * this.#roundTrip);
	}

	/**
	 * A frozen node closes no socket, and nor does a Wi-Fi that a phone has left. On a link that is merely poor, the
	 * spare is held up just as the first socket is, and so nothing is given up.
	 */
	#openSpare() {
		this.#spare = openSocket();
		this.#spare.onopen = () => {
			this.#spareTimer = setTimeout(() => this.#changeToSpare(), LAST_CHANCE_MS);
		};
	}

	#changeToSpare() {
		const spare = this.#spare;
		if (!spare || spare.readyState !== spare.OPEN || !this.#owner.mayResume()) return;
		this.#spare = null;
		this.#hangUp();
		this.#dial(spare);
		this.#change({ state: "down", message: `${LOST} Reconnecting…` });
	}

	#dropSpare() {
		clearTimeout(this.#spareTimer);
		this.#spare?.close();
		this.#spare = null;
	}

	#lost() {
		this.#hangUp();
		// A socket that opened got past any proxy.
		if (this.#helloSent) {
			this.#blocked = 0;
			return this.#refused("lost", LOST, true);
		}
		this.#checkServer();
	}

	/**
	 * A page is never told why a socket failed, but plain HTTP getting through tells a proxy from a dead server. A dead
	 * one is asked only in this way, since Firefox delays a new socket by up to a minute after many have failed.
	 */
	async #checkServer() {
		const { status } = this;
		const answer = await fetch("healthz", { signal: AbortSignal.timeout?.(QUIET_MS) }).catch(() => null);
		if (this.#socket || this.status !== status) return;
		const wasUnreachable = this.#isUnreachable;
		this.#isUnreachable = !answer || answer.status >= 500;
		if (wasUnreachable && !this.#isUnreachable) return this.#redial();
		this.#blocked = answer?.ok ? this.#blocked + 1 : 0;
		this.#refused("lost", this.#blocked >= BLOCKED_DIALS ? NO_SOCKETS : "The server cannot be reached.", true);
	}

	/** @param {string} reason @param {string} message @param {boolean} passing */
	#refused(reason, message, passing) {
		// A token gets the same seat every time. A second create would open a second room, and a key works once.
		const canRepeat = "token" in this.#hello || !this.#helloSent;
		if (!passing || !canRepeat) return this.end(reason, message);
		this.#hangUp();
		this.#wait(backOff(this.#failures++), () => this.#redial());
		this.#change({ state: "down", message: `${message} Reconnecting…` });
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
