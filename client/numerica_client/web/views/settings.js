// The room's settings: the host changes them, and everybody else reads them.
import { applying, counted } from "../page/wording.js";
import { Refusal, readCard } from "../rules/board.js";
import { el, field, marks, numberInput, select, tag } from "./dom.js";
import { lineForm } from "./line-form.js";

/** @typedef {import("../page/app.js").App} App */

export const GAMES = [
	["numerica", "Numerica"],
	["calculation", "Calculation"],
];
const CALLING = [
	["auto", "Automatic"],
	["leader", "The leader draws"],
	["box", "From a real box"],
];
const PARTNERS = [
	["off", "None"],
	["host", "The host picks"],
	["players", "Players pick"],
];
const ROUNDS = [["each", "One each"], ...Array.from({ length: 100 }, (_, index) => [index + 1, index + 1])];
const SHUFFLED = { deal: null, daily: false, order: null };

/** @param {App} app */
export const settings = (app) => (app.table.isHost ? controls(app) : summary(app.table.room));

/** @param {Wire.RoomState} room */
export function summary({ settings, calling, dealing, locked }) {
	const { game, rounds, clock, partners, chat, hints, deal, count_absent } = settings;
	const words = applying({
		[game === "numerica" ? "Numerica" : "Calculation"]: true,
		[rounds === "each" ? "one round each" : counted(rounds, "round")]: true,
		[{ auto: "automatic calls", leader: "the leader draws", box: "from a real box" }[calling]]: true,
		[clock ? `${clock} s a call` : "no clock"]: true,
		partners: partners !== "off",
		"hints allowed": hints,
		"no chat": !chat,
		[dealing === "numbered" ? `deal ${deal}` : `${dealing} deal`]: dealing !== "shuffled" && dealing !== "box",
		"rounds count while away": count_absent,
		locked,
	});
	return el("p.marks", marks(words));
}

/** @param {App} app */
function controls(app) {
	const { room, inRound } = app.table;
	const now = room.settings;
	const inMatch = inRound || room.phase === "between";
	const change = (/** @type {object} */ settings) => app.send({ type: "configure", settings });
	/**
	 * @param {"game" | "rounds" | "calling" | "partners"} name @param {(string | number)[][]} options
	 * @param {boolean} disabled
	 */
	const choice = (name, options, disabled) =>
		select(options, {
			value: now[name],
			disabled,
			onChange: ({ currentTarget: { value } }) => change({ [name]: Number(value) || value }),
		});
	/** @param {"clock" | "beat" | "wait"} name @param {import("./dom.js").Props} props */
	const seconds = (name, props) =>
		numberInput(now[name], (value) => change({ [name]: value }), { step: "any", required: name !== "clock", ...props });
	return el(
		".settings",
		field("Game", choice("game", GAMES, inMatch)),
		field("Rounds", choice("rounds", ROUNDS, inMatch)),
		field("Calls", choice("calling", CALLING, inRound)),
		field("Partners", choice("partners", PARTNERS, inMatch)),
		field("Seconds a call", seconds("clock", { min: 1, max: 600, placeholder: "No clock" })),
		toggle("Hints", now.hints, (hints) => change({ hints })),
		toggle("Chat", now.chat, (chat) => change({ chat })),
		toggle("Lock the room", room.locked, (locked) => app.send({ type: "lock", locked })),
		toggle("Count a round that was mostly placed for somebody", !!now.count_absent, (count_absent) =>
			change({ count_absent }),
		),
		toggle("Keep me as the host while I am away", !!now.keep_host, (keep_host) => change({ keep_host })),
		el(
			"details",
			el("summary", "Pace and deals"),
			field("Seconds before the next call", seconds("beat", { min: 0, max: 10 })),
			field("Seconds to wait for the absent", seconds("wait", { min: 1, max: 3600 })),
			tag("fieldset", { disabled: inRound || now.calling === "box", "aria-label": "Deal" }, dealControls(app)),
		),
	);
}

/** @param {string} text @param {boolean} checked @param {(checked: boolean) => void} change */
const toggle = (text, checked, change) =>
	field(
		text,
		tag("input", { type: "checkbox", checked, onChange: ({ currentTarget }) => change(currentTarget.checked) }),
	);

/** @param {App} app */
function dealControls(app) {
	const { settings, dealing } = app.table.room;
	/** @param {Wire.SentSettings} way @returns {Wire.SentConfigure} */
	const dealt = (way) => ({ type: "configure", settings: { ...SHUFFLED, ...way } });
	const dealBy = (/** @type {Wire.SentSettings} */ way) => app.send(dealt(way));
	return [
		field(
			"Numbered deal",
			numberInput(settings.deal, (deal) => dealBy({ deal }), { min: 0, max: 999_999_999, placeholder: "Shuffle" }),
		),
		toggle("Daily deal", settings.daily, (daily) => dealBy({ daily })),
		dealing === "given"
			? toggle("The order that you gave", true, () => dealBy({}))
			: lineForm(app, "An order: 7, 12, 1, …", "Use", (text) => app.request(() => dealt({ order: readOrder(text) }))),
	];
}

/** @param {string} text */
const readOrder = (text) =>
	(text.normalize("NFKC").match(/[^\s,;、]+/g) ?? []).map((word) => {
		const number = readCard(word);
		if (!number) throw new Refusal(`"${word.slice(0, 20)}" is not a counter: use 1 to 13, or A, J, Q and K.`);
		return number;
	});
