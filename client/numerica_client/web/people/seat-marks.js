// The tags beside a name.
import { marks } from "../common/dom.js";
import { applying } from "../common/wording.js";

/** The server's own bots and real sets have no link to lose. @param {Wire.SeatRow} row */
const isAway = (row) => row.kind !== "no_device" && !row.level && !row.connected;

/** @param {Table} table @param {Wire.SeatRow} row */
export const seatMarks = ({ room, me, inRound }, row) =>
	marks(
		applying({
			you: row.seat === me.seat,
			host: !room.challenge && row.seat === room.host.seat,
			leader: inRound && row.seat === room.leader?.seat,
			[row.screen ? "big screen" : row.role]: row.role !== "player",
			[`${row.level} bot`]: row.level && !row.name.toLowerCase().includes(`${row.level} bot`),
			bot: row.kind === "bot" && !row.level && !row.name.toLowerCase().endsWith(" bot"),
			"real set": row.kind === "no_device",
			[`team ${row.team}`]: room.settings.partners !== "off" && row.team,
			[`${row.extra_time} s extra`]: row.extra_time,
			[row.status]: row.status !== "seated",
			// Somebody who is away may be dealt into this round, or left out of the next.
			"plays next round": inRound && row.role === "player" && row.status === "seated" && !row.playing && !isAway(row),
			away: row.status === "seated" && isAway(row),
		}),
	);
