// What the leader and the host do to a round that is being played.
import { NUMBERS, Refusal, readNumber } from "../rules/board.js";
import { boxed } from "./counters.js";
import { button, el, PRIMARY } from "./dom.js";
import { lineForm } from "./line-form.js";

/** @typedef {import("../page/app.js").App} App */

/** @param {App} app */
export const draw = (app) =>
	app.table.draws && app.table.room.calling === "box" ? app.open(boxSheet) : app.send({ type: "draw" });

/** A late press would place the new number for everybody, past undoing. @param {App} app */
export const goOn = (app) => app.guard.allowsAnswer() && app.send({ type: "go_on", call: app.table.call?.call ?? 0 });

/** @param {App} app */
export const drawButton = (app) => button("Draw", () => draw(app), { ...PRIMARY, disabled: !app.table.canDraw });

/** @param {App} app */
export function pauseButton(app) {
	const { paused } = app.table.room;
	return button(paused ? "Resume" : "Pause", () => app.send({ type: "pause", paused: !paused }));
}

/** @param {App} app */
export function leadingButtons(app) {
	const { canGoOn, isHost, room, call } = app.table;
	const takeBack = () => app.guard.allowsAnswer() && app.send({ type: "take_back", call: call?.call ?? 0 });
	return [
		canGoOn && button("Go on", () => goOn(app), { title: "Place for whoever is still thinking" }),
		canGoOn && room.calling === "box" && button(`Take back call ${call?.index}`, takeBack),
		isHost && (room.phase === "playing" || room.paused) && pauseButton(app),
	];
}

/** Numbers that are used up stay, since the refusal lists the calls among which the miscall is. @param {App} app */
export function numberPad(app) {
	const { table } = app;
	/** @param {number | undefined} number */
	const call = async (number) => {
		const isCalled = await app.request(() => {
			if (!number) throw new Refusal("A counter is 1 to 13, or A, J, Q or K.");
			return { type: "draw", number };
		});
		if (isCalled && app.sheet === boxSheet) app.open(null);
		return isCalled;
	};
	const key = (/** @type {number} */ number) =>
		button(boxed(table, number), () => call(number), {
			disabled: !table.canDraw,
			class: table.inBox(number) ? "" : "gone",
		});
	return el(
		".number-pad",
		lineForm(app, "The number drawn", "Call", (text) => call(readNumber(text)), { autofocus: true, typeOver: true }),
		el(".box", NUMBERS.map(key)),
	);
}

/** @type {import("../page/app.js").Sheet} */
const boxSheet = (app) => ({
	title: "Which number did you draw?",
	body: [numberPad(app), el(".row", leadingButtons(app))],
});
