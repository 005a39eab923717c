// One seat in one room. Moves are checked here, shown at once and delivered exactly once, across lost links.

import { Refusal } from "../rules/board.js";
import { Pending } from "../table/pending-moves.js";
import { RETRIED, Table } from "../table/table.js";
import { Link } from "./link.js";

const RESEND_MS = 1000;

export class Connection {
	/** @type {Table | undefined} */ table;
	#resending = 0;
	/** @type {{type: unknown, refused: boolean}[]} Those that wait for their outcome, oldest first. */ #requests = [];
	#owner;
	#inherited;

	/**
	 * @param {import("./link.js").Greeting} hello @param {ConstructorParameters<typeof Link>[1]} owner
	 * @param {import("../table/pending-moves.js").Sent[]} [unacked] what an earlier page of this seat left
	 */
	constructor(hello, owner, unacked) {
		this.#owner = owner;
		this.#inherited = new Pending(unacked);
		this.link = new Link(hello, {
			...owner,
			receive: (message) => {
				this.#follow(message);
				owner.receive(message);
			},
		});
	}

	/** Throws a Refusal, and sends nothing, if it is illegal. @param {import("../table/pending-moves.js").Intent} intent */
	submit(intent) {
		if (this.table) this.link.send(this.table.pending.add(intent));
		this.#owner.changed();
	}

	/** @param {Wire.ClientFrame} command */
	send(command) {
		if (this.link.status.state !== "up") throw new Refusal("That must wait until the connection is back.");
		this.link.send(command);
	}

	/**
	 * As `send`, and resolves to whether the server carried it out. A lost link counts as no.
	 * @param {Wire.ClientFrame} command @returns {Promise<boolean>}
	 */
	request(command) {
		this.send(command);
		const request = { type: command.type, refused: false };
		this.#requests.push(request);
		return new Promise((resolve) =>
			this.link.ping((answered) => {
				this.#requests.shift();
				resolve(answered && !request.refused);
			}),
		);
	}

	/** @param {Message} message */
	#follow(message) {
		const [request] = this.#requests;
		if (request && message.type === "error" && (message.about ?? request.type) === request.type) request.refused = true;
		if (message.type === "welcome") {
			this.table = this.table?.renewed(message) ?? new Table(message, this.#inherited);
			this.#resend();
		} else if (message.type === "error" && message.id && RETRIED.includes(message.code)) {
			this.#resending ||= setTimeout(() => this.#resend(), RESEND_MS);
		} else {
			this.table?.apply(message);
		}
	}

	#resend() {
		clearTimeout(this.#resending);
		this.#resending = 0;
		for (const sent of this.table?.pending.unacked ?? []) this.link.send(sent);
	}
}
