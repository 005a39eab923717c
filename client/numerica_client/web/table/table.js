import { Board, boxOf } from "../rules/board.js";
import { Seal } from "./fairness.js";
import { Pending } from "./pending-moves.js";

const CHAT_LINES = 200;
/** Refusals that say nothing against the move itself. */
export const RETRIED = ["unavailable", "out_of_order"];

/** An older server sends none. @param {Partial<Wire.Standings>} standings */
const teamsOf = ({ teams = [], uneven = false }) => ({ teams, uneven });

/** @param {Board | null} [board] */
const boardKey = (board) => JSON.stringify(board ? [board.columns, board.stacks, board.hand] : null);

export class Table {
	/** @type {import("./fairness.js").Fairness} */ fairness = "unseen";
	/** @type {Wire.Reviewed | null} */ review = null;
	/** @type {Wire.Solved | null} */ solution = null;
	/** @type {Wire.Found | null} */ found = null;
	/** @type {Map<string, {place: number, board: string}>} By the question's type. */ #places = new Map();
	/** @type {Wire.Hint | null} */ #hint = null;
	/** @type {{seconds: number, since: number | null} | null} */ #clock = null;
	/** @type {Seal | undefined} */ #sealed;
	/** The match and round that `fairness` is of. */
	#judged = "";

	/** @param {Wire.Welcome} welcome @param {Table} [earlier] */
	constructor({ room: code, invite, last_id, view, settings, ssh_door }, pending = new Pending(), earlier = undefined) {
		this.pending = pending;
		if (earlier) [this.#sealed, this.#judged, this.fairness] = [earlier.#sealed, earlier.#judged, earlier.fairness];
		/** A server of the first release makes no offers. */
		this.isOlderServer = !view.offers;
		this.offers = view.offers ?? [];
		this.settingInputs = settings ?? [];
		this.code = code;
		this.invite = invite;
		this.sshDoor = ssh_door;
		this.room = view.room;
		this.me = view.me;
		this.seats = view.seats;
		this.calls = view.calls;
		this.call = view.call;
		this.ready = view.ready;
		this.progress = view.progress;
		this.standings = view.standings.rows;
		this.teamStandings = teamsOf(view.standings);
		this.chat = view.chat;
		this.tally = view.tally;
		this.#setClock(view.call?.clock, !view.room.paused);
		pending.resumed(last_id, this.#position(view.board, view.undoable));
		if (this.inRound) this.#seal(view);
		else if (view.tally) this.#tallied(view.tally);
	}

	/**
	 * A welcome replaces all but my unacked moves and what I know of the order's fairness.
	 * @param {Wire.Welcome} welcome @returns {Table}
	 */
	renewed(welcome) {
		const { room, round, calls } = welcome.view;
		if (this.#sealed?.isOf(room.match, round)) this.#sealed.compare(this.calls, calls);
		return new Table(welcome, welcome.seat === this.me.seat ? this.pending : new Pending(), this);
	}

	get rules() {
		return this.room.rules;
	}

	/** My board in the round being played, with my unacked moves on it. */
	get board() {
		return this.pending.shown?.board ?? null;
	}

	get callsInAll() {
		return boxOf(this.rules).length;
	}

	get inRound() {
		return this.room.phase === "playing" || this.room.phase === "entering";
	}

	get isTallied() {
		return this.room.phase === "between" || this.room.phase === "over";
	}

	/** Whether there are more seats than are listed. */
	get isHall() {
		return this.seats.count > this.seats.seats.length;
	}

	get myRow() {
		return this.tally?.scores.find(({ seat }) => seat === this.me.seat);
	}

	get isHost() {
		return this.room.host.seat === this.me.seat;
	}

	get isLeader() {
		return this.room.leader?.seat === this.me.seat;
	}

	get isLastCall() {
		return this.calls.length === this.callsInAll;
	}

	/** Whether the calls of this round come from me. The `draw` offer says when. */
	get draws() {
		return this.room.phase === "playing" && this.isLeader && this.room.calling !== "auto" && !this.isLastCall;
	}

	get canUndo() {
		return !!this.pending.shown?.undoable.length;
	}

	/** What is left of the last hint, for as long as my board follows it. */
	get hint() {
		return this.board && this.#hintFor(this.board);
	}

	/** As `hint`, but its lifts also outlast the next call. Its chance does not, since that call has changed it. */
	get advice() {
		const { hint, board } = this;
		if (hint || !board?.hand) return hint;
		const moves = this.#hintFor(board.holding(null))?.moves;
		return moves?.length ? { moves, chance: null, reason: null } : null;
	}

	/** @param {Board} mine */
	#hintFor(mine) {
		if (!this.#hint) return null;
		const { board, moves, chance, reason } = this.#hint;
		for (let made = 0; made < Math.max(1, moves.length); made++) {
			const reached = new Board(this.rules, board).playAll(moves.slice(0, made));
			if (reached.equals(mine)) return { moves: moves.slice(made), chance, reason };
		}
		return null;
	}

	/** @param {number} seat */
	isThinking(seat) {
		return this.room.phase === "playing" && !!this.progress?.thinking.some((who) => who.seat === seat);
	}

	/** Counted from what the server said was left, and never from the time of day. */
	get secondsLeft() {
		if (!this.#clock || this.room.phase !== "playing") return null;
		const passed = this.#clock.since === null ? 0 : (performance.now() - this.#clock.since) / 1000;
		return Math.max(0, this.#clock.seconds + this.me.extra_time - passed);
	}

	/** Whether the server keeps me up to date about that seat. @param {number} seat */
	isListed(seat) {
		return seat === this.me.seat || this.seats.seats.some((row) => row.seat === seat);
	}

	/** @param {number} seat @returns {Wire.SeatRow | undefined} */
	seatRow(seat) {
		return [this.me, ...this.seats.seats, ...(this.found?.seats ?? [])].find((row) => row.seat === seat);
	}

	/** What I may do to that seat or, with none, to no seat. @param {number} [seat] */
	offersAbout(seat) {
		if (seat === undefined) return this.offers.filter(({ seats }) => !seats);
		const offers = (!this.isListed(seat) && this.found?.offers) || this.offers;
		return offers.filter(({ me, seats }) => (seat === this.me.seat ? me : seats?.includes(seat)));
	}

	/** @param {string} action @param {number} [seat] */
	offer(action, seat) {
		return this.offersAbout(seat).find((offer) => offer.action === action);
	}

	/** @param {number} number How many of it are still to be called. */
	inBox(number) {
		const [all, called] = [boxOf(this.rules), this.calls].map((list) => list.filter((one) => one === number).length);
		return all - called;
	}

	/** @param {Message} message */
	apply(message) {
		const { type } = message;
		this.#followPlaces(message);
		if (type === "ack") this.pending.acked(message.id);
		else if (type === "error" && message.id && !RETRIED.includes(message.code)) this.pending.refused(message.id);
		else if (type === "room") this.#changed(message);
		else if (type === "ssh_door") this.sshDoor = message;
		else if (type === "me") this.me = message;
		else if (type === "offers") this.offers = message.offers;
		else if (type === "seats") this.seats = message;
		else if (type === "chat") this.chat = [...this.chat, message].slice(-CHAT_LINES);
		else if (type === "round") this.#begin(message);
		else if (type === "call") this.#called(message);
		else if (type === "taken_back") this.#open(message.open, this.calls.slice(0, message.index - 1));
		else if (type === "board") this.pending.store(this.#position(message.board, message.undoable));
		else if (type === "clock") this.#setClock(message.clock, message.running);
		else if (type === "ready" || type === "not_ready") this.ready = type === "ready";
		else if (type === "progress") this.progress = message;
		else if (type === "standings") [this.standings, this.teamStandings] = [message.rows, teamsOf(message)];
		else if (type === "tally") this.#tallied(message);
		else if (type === "found") this.found = message;
		else if (type === "hint") this.#hint = message;
		else if (type === "review" && this.#isOfLastRound(message)) this.review = message;
		else if (type === "solution" && this.#isOfLastRound(message)) this.solution = message;
	}

	/** While that question of mine waits for the expert. 1 is next. @param {"hint" | "review" | "solve"} question */
	placeInLine(question) {
		const told = this.#places.get(question);
		return told && told.board === boardKey(this.board) ? told.place : null;
	}

	/** A place holds for the board that I had when it was told. @param {Message} message */
	#followPlaces(message) {
		const { type } = message;
		if (type === "in_line") {
			this.#places.set(message.about, { place: message.place, board: boardKey(this.pending.stored?.board) });
		} else if (type === "round") this.#places.clear();
		else if (type === "error") this.#places.delete(message.about ?? "");
		else this.#places.delete(type === "solution" ? "solve" : type);
	}

	/** They take a while to work out, and may come after the next round. @param {Wire.Reviewed | Wire.Solved} answer */
	#isOfLastRound({ match, round }) {
		const { tally } = this;
		return this.isTallied && round === tally?.round && (match ?? tally.match) === tally.match;
	}

	/** @param {Wire.RoomState} room */
	#changed(room) {
		// The offers that came with a search are not kept up to date.
		const [was, now] = [this.room, room].map(({ phase, host, leader }) => `${phase} ${host.seat} ${leader?.seat}`);
		if (was !== now) this.found = null;
		this.room = room;
		if (room.phase !== "playing") this.pending.store(null);
		if (room.phase === "lobby") [this.tally, this.call, this.calls] = [null, null, []];
	}

	/** @param {Wire.Round} opening */
	#begin(opening) {
		this.standings = [];
		this.teamStandings = teamsOf({});
		this.#hint = this.review = this.solution = null;
		this.#seal(opening);
		this.#open(null, []);
		this.pending.store(this.#position(opening.board, []));
		if (opening.round === 1) this.tally = null;
	}

	/** @param {Wire.Call} call */
	#called(call) {
		this.#open(call, [...this.calls, call.number]);
		this.pending.store(this.#position(this.pending.stored?.board.holding(call.number) ?? null, []));
	}

	/** @param {Wire.Call | null} call @param {number[]} calls */
	#open(call, calls) {
		this.call = call;
		this.calls = calls;
		this.ready = false;
		this.progress = null;
		this.#setClock(call?.clock, !this.room.paused);
	}

	/** @param {number | null | undefined} seconds @param {boolean} running */
	#setClock(seconds, running) {
		this.#clock = typeof seconds === "number" ? { seconds, since: running ? performance.now() : null } : null;
	}

	/** @param {Wire.BoardView | null} view @param {Wire.Move[]} undoable */
	#position(view, undoable) {
		const board = view && this.room.phase === "playing" ? new Board(this.rules, view) : null;
		return board && { board, call: this.call?.call ?? 0, undoable };
	}

	/**
	 * The first commitment heard for a round stands, whatever a later welcome says.
	 * @param {Wire.Round | Wire.View} opening
	 */
	#seal(opening) {
		if (!this.#sealed?.isOf(this.room.match, opening.round)) this.#sealed = new Seal(this.room, opening);
	}

	/** @param {Wire.Tally} tally */
	#tallied(tally) {
		// A correction, or a match that is ended early, repeats a round's tally.
		const isRepeat = this.#judged === `${tally.match}:${tally.round}`;
		this.#judged = `${tally.match}:${tally.round}`;
		this.tally = tally;
		if (this.#sealed?.isOf(tally.match, tally.round)) {
			this.fairness = this.#sealed.judge(tally, this.calls);
		} else if (!isRepeat) {
			this.fairness = tally.dealing === "box" ? "box" : "unseen";
		}
		this.calls = tally.order;
	}
}
