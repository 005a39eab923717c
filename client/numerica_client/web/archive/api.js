// The server's HTTP API. A failure is thrown as a Refusal, with a sentence to show.
import { download } from "../common/browser-features.js";
import { Refusal } from "../rules/board.js";

const PATIENCE_MS = 60_000;
/** A review may wait in line behind those of a class. */
const REVIEW_PATIENCE_MS = 300_000;
const UNREACHABLE = "The server cannot be reached. Check your connection, and that the server is running.";

/** @returns {never} */
function unreachable() {
	throw new Refusal(UNREACHABLE);
}

/** @param {Player | undefined} player @param {string} method @param {string} path @param {Values} [body] */
async function request(player, method, path, body) {
	const answer = await fetch(`api/${path}`, {
		method,
		headers: { ...(player && { Authorization: `Bearer ${player.key}` }), "Content-Type": "application/json" },
		body: body && JSON.stringify(body),
		cache: "no-store",
		signal: AbortSignal.timeout?.(path.endsWith("/review") ? REVIEW_PATIENCE_MS : PATIENCE_MS),
	}).catch(unreachable);
	if (answer.ok) return answer;
	const problem = await answer.json().catch(() => null);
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

/** A plain link could not carry the key. @param {Player | undefined} player @param {string} path @param {string} name */
export async function saveFile(player, path, name) {
	const answer = await request(player, "GET", path);
	download(name, await answer.blob().catch(unreachable));
}
