// Ties the visit to the browser's events, and draws it.

import { listenForInput } from "./input.js";
import { isBigScreen } from "./page/address.js";
import { stayAwake } from "./page/devices.js";
import { withGlides } from "./page/glide.js";
import { Visit } from "./page/visit.js";
import { render } from "./vendor/preact.js";
import { door } from "./views/door.js";
import { room } from "./views/room.js";

const visit = new Visit(redraw);
let isDue = false;
let secondsShown = /** @type {number | null | undefined} */ (null);

function redraw() {
	if (isDue) return;
	isDue = true;
	queueMicrotask(() => {
		isDue = false;
		const { app } = visit;
		secondsShown = app?.table.secondsLeft;
		document.title = app ? `${app.table.board?.hand ? "● " : ""}${app.table.code} · Numerica` : "Numerica";
		document.documentElement.classList.toggle("big", isBigScreen && !!app);
		withGlides(() => render(app ? room(app) : door(visit), document.body));
		visit.guard.drawn(app?.view ?? []);
	});
}

function wake() {
	if (document.hidden) return;
	visit.connection?.link.wake();
	if (visit.app) stayAwake();
}

listenForInput(visit);
addEventListener("online", wake);
addEventListener("visibilitychange", wake);
addEventListener("pagehide", () => visit.depart());
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());
setInterval(() => visit.app?.table.secondsLeft !== secondsShown && redraw(), 200);

visit.arrive();
redraw();
