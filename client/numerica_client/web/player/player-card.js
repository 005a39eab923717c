// Who I am in this browser: my name, the others who share it, my data, and being forgotten.
import { call, saveFile } from "../archive/api.js";
import { button, card, el, field, form, named, tag } from "../common/dom.js";
import { nameOf } from "../common/wording.js";
import { Refusal } from "../rules/board.js";
import { dropPlayer, isSameName, savedPlayers, usePlayer } from "./saved-players.js";

const FORGETTING =
	"Your history and statistics are erased on all your devices, and your rows in past results lose their name. " +
	"Other people's ranks stay, and a room that you were in shows your name until it is deleted. This cannot be undone.";

/** @param {Player} player */
const othersThan = (player) => savedPlayers().filter(({ key }) => key !== player.key);

/** @param {MyGamesPage} page @param {Player} player */
export function playerCard(page, player) {
	const forget = async () => {
		await call(player, "DELETE", "me");
		dropPlayer(player);
		page.open(null);
		page.tell("You have been forgotten.");
		page.refresh();
	};
	const question = `Forget ${nameOf(player) || "this player"} for good?`;
	return card(
		"My player",
		el(
			".menu",
			button("Switch player", () => page.open(switchSheet(page, player))),
			button("Change my name", () => page.open(renameSheet(page, player))),
			button("Download my data", () =>
				page.attempt(() => saveFile(player, "me/data", "numerica-player.json", (words) => page.tell(words))),
			),
			button("Forget me", () => page.confirm(question, FORGETTING, "Forget me", forget)),
		),
	);
}

/** @param {MyGamesPage} page @param {Player} player */
const switchSheet = (page, player) => () => {
	const buttons = othersThan(player).map((other) =>
		button(other.name ? named(other) : "No name yet", () => {
			usePlayer(other);
			page.open(null);
			page.refresh();
		}),
	);
	const note = "Each name that is typed when joining a room is a player of its own, with its own games.";
	return {
		title: "Switch player",
		body: [buttons.length ? buttons : el("p", "Nobody else has played in this browser."), el("p.note", note)],
	};
};

/** @param {MyGamesPage} page @param {Player} player */
function renameSheet(page, player) {
	const rename = async (/** @type {string} */ name) => {
		if (othersThan(player).some((other) => isSameName(other.name, name)))
			throw new Refusal("Another player in this browser has that name.");
		/** @type {Api.Me} */ const me = await call(player, "PATCH", "me", { name });
		usePlayer({ ...player, name: me.name });
		page.open(null);
		page.refresh();
	};
	return () => ({
		title: "Change my name",
		body: form(
			".flow",
			({ name }) => page.attempt(() => rename(name)),
			field("New name", tag("input", { name: "name", required: true, autofocus: true, defaultValue: player.name })),
			el("p.note", "You keep your games. Past results keep the name that they have."),
			el("button.primary", "Save"),
		),
	});
}
