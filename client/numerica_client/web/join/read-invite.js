// Invites and room codes, read as people paste or type them.

export const CODE_LETTERS = "BCDFGHJKMNPQRSTWXZ";
const CODE = `[${CODE_LETTERS}]{5,8}`;
const HOST = String.raw`(?:\[[\da-f:.]+\]|[a-z\d][a-z\d.-]*)(?::\d+)?`;
const INVITE = new RegExp(String.raw`(https?://)?(${HOST})((?:/[\w.~%-]+)*)/(${CODE})(?![a-z\d])`, "i");

/** Keyboards for Chinese and Japanese type full-width letters, and messengers add characters that do not show. */
const plain = (/** @type {string} */ text) => text.normalize("NFKC").replace(/\p{Cf}/gu, "");

/** The code in a text, whatever quotes, punctuation or words are around it. @param {string} text */
export function readCode(text) {
	const words = plain(text).match(/[a-z\d]+/gi) ?? [];
	const find = (/** @type {string[]} */ candidates) => candidates.find((word) => RegExp(`^${CODE}$`).test(word));
	return find(words) ?? find([words.join(""), ...words].map((word) => word.toUpperCase()));
}

/**
 * The address of the room that a text names. A whole invite keeps its own server.
 * @param {string} text @param {string} base the address of this page
 */
export function readInvite(text, base) {
	const [, scheme, host = "", path, invited] = plain(text).match(INVITE) ?? [];
	const code = invited?.toUpperCase() ?? readCode(text);
	if (!code) return undefined;
	const namesServer = scheme || /[.:]/.test(host);
	try {
		return new URL(namesServer ? `${scheme ?? "//"}${host}${path}/${code}` : `./${code}`, base).href;
	} catch {
		return undefined;
	}
}
