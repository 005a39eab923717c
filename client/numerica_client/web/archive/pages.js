// Importing this loads every page of the archive, and their styles.
import { MyGamesPage } from "../my-games/my-games-page.js";
import { ResultPage } from "../results/result-page.js";

export const styled = new Promise((done) => {
	const href = new URL("archive.css", import.meta.url).href;
	const props = { rel: "stylesheet", href, onload: done, onerror: done };
	document.head.append(Object.assign(document.createElement("link"), props));
});

/** @param {import("../join/page-address.js").Route} route @param {Session} session @param {Router} router */
export const pageFor = ({ result, round, link }, session, router) =>
	result === undefined ? new MyGamesPage(session, router, link) : new ResultPage(session, router, result, round);
