// What I may do to a seat. The server decides; this is so that nothing is offered that it would refuse.

/** @typedef {import("./table.js").Table} Table */
/** @typedef {Wire.SeatRow} Row */

/** @param {Row} row */
const isPresent = (row) => row.kind === "person" && row.status === "seated" && row.connected && !row.screen;

/** @param {Table} table @param {Row} row */
export const canMakeHost = (table, row) => table.isHost && isPresent(row) && row.seat !== table.me.seat;

/** @param {Table} table @param {Row} row */
export const canMakeLeader = ({ isHost, isLeader, room }, row) =>
	(isHost || isLeader) &&
	room.phase === "playing" &&
	isPresent(row) &&
	row.role !== "watcher" &&
	row.seat !== room.leader?.seat;

/** Those to whom this seat can be given, the latest to arrive first. @param {Table} table @param {Row} row */
export function takersOf({ isHost, seats, me, tally, room }, row) {
	if (!isHost || row.kind !== "person" || row.connected || row.screen) return [];
	const scored = room.phase === "lobby" ? [] : (tally?.scores ?? []);
	const hasPlayed = (/** @type {Row} */ other) => other.playing || scored.some(({ seat }) => seat === other.seat);
	return seats.seats.filter((other) => isPresent(other) && !hasPlayed(other) && other.seat !== me.seat).reverse();
}

/** @param {Table} table @param {Row} row */
export const canRemove = (table, row) => table.isHost && row.status === "seated" && row.seat !== table.me.seat;

/** Whether I may strike people from the result, and put them back. @param {Table} table */
export const canStrike = (table) => table.isHost && table.isTallied;

/** Whether I may enter the top numbers of real sets, or correct those of a tallied round. @param {Table} table */
export const canEnter = (table) =>
	(table.isHost || table.me.role === "caller") && (table.isTallied || (table.inRound && table.isLastCall));
