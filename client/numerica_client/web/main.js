// Ties the session to the browser's events, and draws it.
import { Router } from "./archive/router.js";
import { stayAwake } from "./common/browser-features.js";
import { listenForInput } from "./input/listeners.js";
import { joinScreen } from "./join/join-screen.js";
import { isBigScreen, needsReload } from "./join/page-address.js";
import { Session } from "./join/session.js";
import { roomScreen } from "./room/room-screen.js";
import { withMoveAnimation } from "./round/move-animation.js";
import { render } from "./vendor/preact.js";

const session = new Session(redraw);
const router = new Router(session);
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
		const where = router.page?.title ?? app?.table.code;
		document.title = `${app?.table.board?.hand ? "● " : ""}${where ? `${where} · ` : ""}Numerica`;
		document.documentElement.classList.toggle("big", isBigScreen && !!app);
		const screen = router.isActive ? router.draw() : app ? roomScreen(app) : joinScreen(session);
		withMoveAnimation(() => render(screen, document.body));
		session.guard.drawn(router.isActive ? [router.page, router.page?.sheet] : (app?.view ?? []));
	});
}

function wake() {
	if (document.hidden) return;
	session.connection?.link.wake();
	if (session.app) stayAwake();
}

listenForInput(session, router);
addEventListener("online", wake);
addEventListener("visibilitychange", wake);
addEventListener("pagehide", () => session.release());
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("popstate", () => (needsReload() ? location.reload() : router.follow()));
setInterval(() => wholeSeconds() !== secondsShown && redraw(), 200);

router.follow();
session.start();
