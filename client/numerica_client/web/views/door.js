// Before there is a seat, and after it is gone.
import { codeInAddress, isBigScreen, roomsCanBeCreated } from "../page/address.js";
import { CODE_LETTERS, readInvite } from "../page/invites.js";
import { nameOf } from "../page/wording.js";
import { keepName, lastName } from "../seat/saved.js";
import { logo } from "./counters.js";
import { button, card, el, field, form, PRIMARY, select, tag } from "./dom.js";
import { rulesInAMinute } from "./help.js";
import { GAMES } from "./settings.js";

/** @typedef {import("../page/visit.js").Visit} Visit */

const NO_CODE = `Type a room code or paste an invite. A code is 5 to 8 of the letters ${CODE_LETTERS}.`;
const ROLES = [
	["player", "Play"],
	["caller", "Call the numbers"],
	["watcher", "Watch"],
];

/** @param {Visit} visit */
export function door(visit) {
	const { status } = visit;
	const code = codeInAddress();
	return el(
		"main.door",
		el(".felt.banner", logo(), el("p", "Everybody gets the same numbers. Only skill separates the scores.")),
		tag("p.alert", { role: "alert" }, status?.state !== "dialling" && status?.message),
		el(".news", tag("p.ignored", { role: "status" }, visit.guard.message)),
		visit.isResuming ? el("p.note", "Going back to your seat…") : code ? invited(visit, code) : home(visit),
		el("details.card", el("summary", "The rules in a minute"), rulesInAMinute("numerica")),
	);
}

const nameField = () =>
	field(
		"Your name",
		tag("input", { name: "name", required: true, autocomplete: "nickname", defaultValue: lastName() }),
	);

/** @param {Visit} visit @param {string} text @param {string} value */
const submit = (visit, text, value, selector = "button") =>
	tag(selector, { value, disabled: visit.status?.state === "dialling" }, text);

/** @param {Visit} visit @param {string} room */
function invited(visit, room) {
	const seats = visit.savedSeats;
	const back = seats.map((seat) =>
		button(`${seat.holder ? "Take over" : "Go back"} as ${nameOf(seat)}`, () => visit.resume(seat), PRIMARY),
	);
	const join = form(
		".flow",
		({ name, by }) => {
			keepName(name);
			visit.join(name, /** @type {Wire.Me["role"]} */ (by || "player"));
		},
		nameField(),
		submit(visit, "Play", "player", seats.length ? "button" : "button.primary"),
		el(".row", submit(visit, "Watch", "watcher"), submit(visit, "Call the numbers", "caller")),
	);
	return [
		seats.length > 0 &&
			card(
				`Your seat in room ${room}`,
				seats.some((seat) => seat.holder) && el("p", "It is open in another tab."),
				visit.status?.reason === "removed" && el("p", "You can go back once the host has let you back in."),
				back,
			),
		isBigScreen
			? button("Start a new big screen", () => visit.showScreen())
			: card(seats.length ? "Join as someone else" : `Join room ${room}`, join),
		el(
			"p.row",
			!isBigScreen && tag("a", { href: "#screen" }, "Be the big screen"),
			tag("a", { href: "./" }, "Another room"),
		),
	];
}

/** @param {Visit} visit */
function home(visit) {
	/** @type {import("./dom.js").Props} */
	const props = {
		name: "code",
		required: true,
		autocomplete: "off",
		autocapitalize: "characters",
		onInput: ({ currentTarget: input }) =>
			input.setCustomValidity(readInvite(input.value, location.href) ? "" : NO_CODE),
	};
	const byCode = form(
		".flow",
		({ code }) => location.assign(readInvite(code, location.href) ?? "./"),
		field("Room code", tag("input.code", props)),
		el("button.primary", "Join"),
	);
	const create = form(
		".flow",
		({ name, role, game }) => {
			keepName(name);
			visit.enter(/** @type {Wire.SentCreate} */ ({ type: "create", name, role, settings: { game } }));
		},
		nameField(),
		field("Game", select(GAMES, { name: "game" })),
		field("I will", select(ROLES, { name: "role" })),
		submit(visit, "Create the room", ""),
	);
	return [card("Join a room", byCode), roomsCanBeCreated && card("Open a new room", create)];
}
