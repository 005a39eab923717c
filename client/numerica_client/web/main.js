// Ties the session to the browser's events, and draws it.
import { Router } from "./archive/router.js";
import { backFromSheet, noteSheet } from "./common/back-button.js";
import { stayAwake } from "./common/browser-features.js";
import { el } from "./common/dom.js";
import { FrontPage } from "./front/front-page.js";
import { listenForInput } from "./input/listeners.js";
import { joinScreen } from "./join/join-screen.js";
import { codeInAddress, isBigScreen, needsReload } from "./join/page-address.js";
import { admitOwnScreens } from "./join/screen-number.js";
import { Session } from "./join/session.js";
import { allowSound } from "./room/cues.js";
import { roomScreen } from "./room/room-screen.js";
import { withMoveAnimation } from "./round/move-animation.js";
import { render } from "./vendor/preact.js";

const RELOAD_MS = 5000;

const session = new Session(redraw);
const router = new Router(session);
const front = new FrontPage(session);
/** @type {((session: Session) => Child) | undefined} Only a big screen loads it. */
let bigScreen;
let isDue = false;
const wholeSeconds = () => Math.ceil(session.app?.table.secondsLeft ?? -1);
let secondsShown = -1;

function redraw() {
	if (isDue) return;
	isDue = true;
	queueMicrotask(() => {
		isDue = false;
		const { app } = session;
		secondsShown = wholeSeconds();
		const where = router.page?.title ?? app?.table.room.challenge?.title ?? app?.table.code;
		document.title = `${app?.table.board?.hand ? "● " : ""}${where ? `${where} · ` : ""}Numerica`;
		const big = bigScreen?.(session);
		if (isBigScreen && !bigScreen)
			return render(el("main.narrow", el("p.note", "Loading the big screen…")), document.body);
		document.documentElement.classList.toggle("big", !!big);
		const screen = big ?? drawScreen();
		withMoveAnimation(() => render(screen, document.body));
		session.guard.drawn(
			router.isActive
				? [router.page, router.page?.sheet, ...(router.page?.view ?? [])]
				: (app?.view ?? [front.sheet, !!session.peek.room]),
		);
		noteSheet(!!shown()?.sheet);
	});
}

/** Whose sheet can be open just now. */
const shown = () => (router.isActive ? router.page : (session.app ?? front));

function drawScreen() {
	if (router.isActive || session.app) front.sheet = null;
	if (router.isActive) return router.draw();
	if (session.app) return roomScreen(session.app);
	return codeInAddress() ? joinScreen(session) : front.draw();
}

function followHistory() {
	if (backFromSheet(shown())) return;
	if (needsReload()) location.reload();
	else router.follow();
}

function wake() {
	if (document.hidden) return;
	session.connection?.link.wake();
	if (session.app) stayAwake();
}

/** Safari grants a page's first wake lock only during a tap, and every browser its first sound. */
function pressed() {
	allowSound();
	if (session.connection) stayAwake();
}

/** Nobody stands by a TV to reload it. */
async function loadBigScreen() {
	try {
		const loaded = await import("./big-screen/big-screen.js");
		if (!(await loaded.styled)) throw new Error("no styles");
		bigScreen = loaded.bigScreen;
		addEventListener("resize", redraw);
		session.start();
	} catch {
		setTimeout(() => location.reload(), RELOAD_MS);
	}
}

listenForInput(session, router);
admitOwnScreens(session);
for (const type of ["click", "keydown", "submit"]) addEventListener(type, pressed);
addEventListener("online", wake);
addEventListener("visibilitychange", wake);
addEventListener("pagehide", () => session.release());
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("popstate", followHistory);
setInterval(() => wholeSeconds() !== secondsShown && redraw(), 200);

router.follow();
if (isBigScreen) loadBigScreen();
else session.start();
