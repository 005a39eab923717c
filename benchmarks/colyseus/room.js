// The game as a Colyseus room. It checks and acks moves, broadcasts calls, and tallies. Who is still thinking and the
// standings are in the synchronised state, cut short and throttled just as Numerica's are. It stores nothing.

import { createHash, randomBytes } from "node:crypto";
import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Board } from "./board.js";

const TABLE_SIZE = 50;
const HALL_THINKING = 8;
const TOP_ROWS = 10;
const PATCH_MS = 250;
const PATCHES_A_SECOND = 2500;

const Row = schema({ seat: t.uint32(), name: t.string(), score: t.uint8() }, "Row");
const State = schema(
	{ players: t.uint32(), waiting: t.uint32(), thinking: t.array("string"), standings: t.array(Row) },
	"State",
);

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const rowOf = ({ seat, name, shown }) => ({ seat, name, score: shown });

function numberedDeal(deal) {
	const keyed = Array.from({ length: 52 }, (_, place) => [sha256(`numerica:deal:${deal}:${place}`), (place >> 2) + 1]);
	return keyed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, number]) => number);
}

export class NumericaRoom extends Room {
	state = new State();
	patchRate = PATCH_MS;
	lastSeat = 0;
	call = 0;
	index = 0;
	order = null;
	playing = [];
	waiting = new Set();
	untold = { progress: false, standings: false };

	onCreate({ settings }) {
		this.deal = settings.deal;
		this.onMessage("start", (client) => this.start(client));
		this.onMessage("move", (client, move) => this.move(client, move));
	}

	onJoin(client, { name }) {
		client.userData = { client, seat: ++this.lastSeat, name: String(name), lastId: 0, board: null, shown: 0 };
		this.state.players = this.clients.length;
		client.send("welcome", { room: this.roomId, seat: this.lastSeat });
	}

	onLeave(client) {
		this.state.players = this.clients.length;
		if (this.waiting.has(client.userData)) this.answered(client.userData);
	}

	start(client) {
		if (client.userData.seat !== 1 || this.order) return client.send("error", { message: "Not now." });
		this.patchRate = Math.max(PATCH_MS, (1000 * this.clients.length) / PATCHES_A_SECOND);
		this.order = numberedDeal(this.deal++);
		this.salt = randomBytes(16).toString("hex");
		this.index = 0;
		this.playing = Array.from(this.clients, (each) => each.userData);
		for (const player of this.playing) player.board = new Board();
		this.broadcast("round", { commitment: sha256(`${this.salt}:${this.order}`) });
		this.callNext();
	}

	move(client, move) {
		const player = client.userData;
		const { id, call, from, to } = move ?? {};
		if (!Number.isSafeInteger(id) || !Number.isSafeInteger(call)) return client.send("error", { message: "Bad move." });
		if (id <= player.lastId) return client.send("ack", { id });
		const isStale = from === "hand" ? call !== this.call : call > this.call || call <= this.call - this.index;
		if (!this.order || isStale || !player.board?.play(from, to)) return client.send("error", { id, message: "No." });
		player.lastId = id;
		client.send("ack", { id });
		if (player.board.hand === null && !(this.index === this.order.length && player.board.canLift)) this.answered(player);
	}

	answered(player) {
		if (!this.waiting.delete(player)) return;
		this.untold.progress = true;
		if (this.waiting.size) return;
		for (const each of this.playing) each.shown = each.board.score;
		this.untold.standings = true;
		if (this.index < this.order.length) this.callNext();
		else this.tally();
	}

	callNext() {
		const number = this.order[this.index++];
		for (const player of this.playing) player.board.hand = number;
		this.waiting = new Set(this.playing);
		this.untold.progress = true;
		this.broadcast("call", { call: ++this.call, index: this.index, number });
	}

	tally() {
		const best = this.best();
		const tally = { players: this.playing.length, order: this.order, salt: this.salt };
		const scores = best.map(rowOf);
		this.order = null;
		if (best.length === this.playing.length) return this.broadcast("tally", { ...tally, scores });
		for (const player of this.playing) {
			player.client.send("tally", { ...tally, scores: best.includes(player) ? scores : [...scores, rowOf(player)] });
		}
	}

	best() {
		const ranked = this.playing.toSorted((a, b) => b.shown - a.shown);
		return ranked.length > TABLE_SIZE ? ranked.slice(0, TOP_ROWS) : ranked;
	}

	// The state is brought up to date once a patch, not once a move.
	onBeforePatch(state) {
		if (this.untold.progress) {
			const most = this.playing.length > TABLE_SIZE ? HALL_THINKING : TABLE_SIZE;
			state.waiting = this.waiting.size;
			state.thinking.clear();
			for (const player of this.waiting) if (state.thinking.push(player.name) >= most) break;
		}
		if (this.untold.standings) {
			for (const [rank, player] of this.best().entries()) {
				if (rank === state.standings.length) state.standings.push(new Row());
				state.standings[rank].assign(rowOf(player));
			}
		}
		this.untold.progress = this.untold.standings = false;
	}
}
