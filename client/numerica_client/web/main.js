// Ties the session to the browser's events, and draws it.
import { stayAwake } from "./common/browser-features.js";
import { listenForInput } from "./input/listeners.js";
import { joinScreen } from "./join/join-screen.js";
import { isBigScreen } from "./join/page-address.js";
import { Session } from "./join/session.js";
import { roomScreen } from "./room/room-screen.js";
import { withMoveAnimation } from "./round/move-animation.js";
import { render } from "./vendor/preact.js";

const session = new Session(redraw);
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
		document.title = app ? `${app.table.board?.hand ? "● " : ""}${app.table.code} · Numerica` : "Numerica";
		document.documentElement.classList.toggle("big", isBigScreen && !!app);
		withMoveAnimation(() => render(app ? roomScreen(app) : joinScreen(session), document.body));
		session.guard.drawn(app?.view ?? []);
	});
}

function wake() {
	if (document.hidden) return;
	session.connection?.link.wake();
	if (session.app) stayAwake();
}

listenForInput(session);
addEventListener("online", wake);
addEventListener("visibilitychange", wake);
addEventListener("pagehide", () => session.release());
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());
setInterval(() => wholeSeconds() !== secondsShown && redraw(), 200);

session.start();
redraw();
