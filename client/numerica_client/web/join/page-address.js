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

const fragment = new URLSearchParams(unescaped(location.hash.slice(1)).replace(/[^\w-]+$/, ""));

export const codeInAddress = () => readCode(unescaped(location.pathname.replace(/.*\//, ""))) ?? "";
/** @param {string} code */
export const addressOf = (code) => new URL(`./${code}`, location.href).href;

export const isBigScreen = fragment.has("screen");
export const roomsCanBeCreated = document.documentElement.dataset.rooms === "open";
export const singleUseKey = fragment.get("key");

/** A big screen keeps a seat apart from a player's in the same browser. @param {string} code */
export const placeOf = (code) => addressOf(code) + (isBigScreen ? "#screen" : "");

/** Also drops a key from the address bar and the history. @param {string} code */
export const showAddress = (code) => history.replaceState(null, "", placeOf(code));
