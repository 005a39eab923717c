// What the page's own address says. Everything is relative to it, so a proxy's sub-path needs no setting.
import { readCode } from "./read-invite.js";

/** A closing quote or a full stop may have been copied with the address. @param {string} part */
function unescaped(part) {
	try {
		return decodeURIComponent(part);
	} catch {
		return part;
	}
}

// A chat app never sees a fragment, so today's deal has a path as well, which can have its own title.
if (location.pathname.endsWith("/daily")) history.replaceState(null, "", "./#daily");

const fragment = new URLSearchParams(unescaped(location.hash.slice(1)).replace(/[^\w-]+$/, ""));

export const codeInAddress = () => readCode(unescaped(location.pathname.replace(/.*\//, ""))) ?? "";
/** @param {string} code */
export const addressOf = (code) => new URL(`./${code}`, location.href).href;

/** The room of a saved seat, unless that is a big screen's or another server's. @param {string} place */
export function codeOfPlace(place) {
	const code = place.replace(/.*\//, "");
	return /^[A-Z]+$/.test(code) && place === addressOf(code) ? code : "";
}

export const isBigScreen = fragment.has("screen");
export const roomsCanBeCreated = document.documentElement.dataset.rooms === "open";
export const singleUseKey = fragment.get("key");

/** A big screen keeps a seat apart from a player's in the same browser. @param {string} code */
export const placeOf = (code) => addressOf(code) + (isBigScreen ? "#screen" : "");

/**
 * With none of these, it is My games. `#club=CODE/cards` has the `page` "club", and the rest as its `parts`.
 * @typedef {{result?: string, round?: number, link?: string, page?: string, parts?: string[]}} Route
 */

/** The page of the archive that the address names, if any. @returns {Route | undefined} */
export function archiveRoute() {
	const hash = unescaped(location.hash);
	const [isResult, result, round] = hash.match(/^#results\/([\w-]*)(?:\/(\d+))?/) ?? [];
	if (isResult) return { result, round: Number(round) || undefined };
	const [, page, rest] = hash.match(/^#(challenges?|daily|clubs?|card|learn|puzzles)\b[/=]?([\w/-]*)/) ?? [];
	if (page) return { page, parts: rest.split("/") };
	if (hash.startsWith("#link=")) return { link: hash.slice("#link=".length) };
	return /^#me\b/.test(hash) ? {} : undefined;
}

let shownPath = location.pathname;

/** Whether the address has changed to another room or kind of screen, which needs a page of its own. */
export const needsReload = () => location.pathname !== shownPath || isBigScreen || !!(location.hash && !archiveRoute());

/** Also drops a key from the address bar and the history. @param {string} code */
export function showAddress(code) {
	history.replaceState({ over: history.state?.over }, "", placeOf(code) + (archiveRoute() ? location.hash : ""));
	shownPath = location.pathname;
}

/** The page for what a code stands for, if that is no room. @param {Pick<Api.Meaning, "kind" | "code">} meaning */
export const pageOfCode = ({ kind, code }) =>
	kind === "room" ? "" : `#${kind}${kind === "challenge" ? "/" : "="}${code}`;

/** Puts a page of the archive, with no room beneath it, in place of this step of the history. @param {string} hash */
export function replaceWithPage(hash) {
	history.replaceState(null, "", addressOf("") + hash);
	shownPath = location.pathname;
	dispatchEvent(new PopStateEvent("popstate"));
}

/** As a new step in the history. @param {string} code */
export function goToAddress(code) {
	history.pushState(null, "", addressOf(code));
	shownPath = location.pathname;
}
