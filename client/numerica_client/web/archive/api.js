// The server's HTTP API. A failure is thrown as a Refusal, with a sentence to show.
import { download } from "../common/browser-features.js";
import { Refusal } from "../rules/board.js";

const PATIENCE_MS = 60_000;
const REPORT_MS = 1000;
const UNREACHABLE = "The server cannot be reached. Check your connection, and that the server is running.";

/** The answer is not ready, and asking again keeps the request's place in line. */
export class InLine extends Refusal {}

/** @returns {never} */
function unreachable() {
	throw new Refusal(UNREACHABLE);
}

/**
 * @param {Player | undefined} player @param {string} method @param {string} path @param {Values} [body]
 * @param {AbortSignal} [signal] In place of the time limit.
 */
async function request(player, method, path, body, signal) {
	const answer = await fetch(`api/${path}`, {
		method,
		headers: { ...(player && { Authorization: `Bearer ${player.key}` }), "Content-Type": "application/json" },
		body: body && JSON.stringify(body),
		cache: "no-store",
		signal: signal ?? AbortSignal.timeout?.(PATIENCE_MS),
	}).catch(unreachable);
	if (answer.ok) return answer;
	const problem = await answer.json().catch(() => null);
	if (problem?.code === "in_line") throw new InLine(problem.message);
	throw new Refusal(problem?.message ?? `The server, or a proxy before it, answered with error ${answer.status}.`);
}

/**
 * @template T @param {Player | undefined} player @param {string} method @param {string} path @param {Values} [body]
 * @returns {Promise<T>}
 */
export async function call(player, method, path, body) {
	const answer = await request(player, method, path, body);
	return answer.status === 204 ? /** @type {T} */ (null) : answer.json().catch(unreachable);
}

/** A file that had begun to arrive. */
export class BrokenOff extends Refusal {}

/**
 * A plain link could not carry the key. It may take any time, as long as something keeps coming.
 * @param {Player | undefined} player @param {string} path @param {string} name
 * @param {(words: string) => void} tell Hears how far it has got, and then "". @param {Values} [body] To post.
 */
export async function saveFile(player, path, name, tell, body) {
	const stop = new AbortController();
	/** @type {BlobPart[]} */ const pieces = [];
	let [done, total, stillMs, hasTold] = [0, 0, 0, false];
	const reporting = setInterval(() => {
		stillMs += REPORT_MS;
		if (stillMs > PATIENCE_MS) stop.abort();
		hasTold = true;
		tell(progressInWords(done, total));
	}, REPORT_MS);
	try {
		const answer = await request(player, body ? "POST" : "GET", path, body, stop.signal);
		// Such as a proxy's page for signing in, which must not be saved as the file.
		if (!answer.body || !answer.headers.has("Content-Disposition")) unreachable();
		total = Number(answer.headers.get("Content-Length"));
		const reader = answer.body.getReader();
		for (;;) {
			const { value } = await reader.read().catch(brokenOff);
			if (!value) break;
			pieces.push(value);
			done += value.length;
			stillMs = 0;
		}
	} finally {
		clearInterval(reporting);
		if (hasTold) tell("");
	}
	download(name, new Blob(pieces));
}

/** @returns {never} */
function brokenOff() {
	throw new BrokenOff("The link broke before the whole file had come. Try again.");
}

/** @param {number} done @param {number} total A proxy that compresses may hide it, or give too little. */
function progressInWords(done, total) {
	if (!done) return "Saving: waiting for the file…";
	if (done > total) return `Saving: ${sizeInWords(done)} so far…`;
	return `Saving: ${Math.floor((100 * done) / total)}% of ${sizeInWords(total)}…`;
}

/** @param {number} bytes */
const sizeInWords = (bytes) => (bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
