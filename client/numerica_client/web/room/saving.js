// Saving the match: the room gives a ticket, and the file comes over HTTP.
import { BrokenOff, saveFile } from "../archive/api.js";
import { Refusal } from "../rules/board.js";

/** @type {Set<string>} The names of the files on their way, so that a second tap does not fetch one again. */
const underWay = new Set();

/** @param {App} app @param {Wire.FileTicket} message */
export async function saveByTicket(app, { ticket, format, separator, name }) {
	if (underWay.has(name)) return;
	underWay.add(name);
	try {
		await saveFile(undefined, "files", name, (words) => app.tell(words), { ticket, format, separator });
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		if (error instanceof BrokenOff) app.tell(error.message);
		// A proxy may pass only the socket, or the archive may have deleted the result.
		else app.send({ type: "export", format, separator });
	} finally {
		underWay.delete(name);
	}
}
