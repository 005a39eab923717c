// What the page's own address says. Everything is relative to it, so a proxy's sub-path needs no setting.

const fragment = new URLSearchParams(location.hash.slice(1));

export const codeInAddress = () => location.pathname.replace(/.*\//, "").toUpperCase();
/** @param {string} code */
export const addressOf = (code) => new URL(`./${code}`, location.href).href;

export const isBigScreen = fragment.has("screen");
export const roomsCanBeCreated = document.documentElement.dataset.rooms === "open";
export const singleUseKey = fragment.get("key");

/** A big screen keeps a seat apart from a player's in the same browser. @param {string} code */
export const placeOf = (code) => addressOf(code) + (isBigScreen ? "#screen" : "");

/** Also drops a key from the address bar and the history. @param {string} code */
export const showAddress = (code) => history.replaceState(null, "", placeOf(code));
