// The players of this browser on this server. Each has an entry of its own, so that tabs never overwrite each other's.
import { attempt, newSecret } from "../common/storage.js";
import { addressOf } from "../join/page-address.js";

/**
 * A player that a club's card made has that card's hash. While it is `locked`, only the card brings it back.
 * @typedef {{format: number, server: string, key: string, name: string, at: number, card?: string, locked?: boolean}} Player
 */

const FORMAT = 1;
const PREFIX = "numerica:player:";
export const PUZZLES_PREFIX = "numerica:puzzles:";
/** Where the name was kept before there were players. */
const OLD_NAME = "numerica:name";
const SERVER = addressOf("");
/** @type {Map<string, Player>} Those that the storage refused. They last as long as the page. */
const unsaved = new Map();
/** Two tabs may be two people. @type {string | undefined} */
let thisTabsKey = attempt(() => sessionStorage[PREFIX + SERVER]);

/** The latest to play comes first. */
export const savedPlayers = () => everyPlayer().filter(({ locked }) => !locked);

/** @returns {Player[]} */
export function everyPlayer() {
	const entries = attempt(() => Object.entries(localStorage)) ?? [];
	const stored = entries.filter(([name]) => name.startsWith(PREFIX)).map(([, text]) => attempt(() => JSON.parse(text)));
	const usable = stored.filter((one) => one?.format === FORMAT && one.server === SERVER && !unsaved.has(one.key));
	return [...unsaved.values(), ...usable].sort((a, b) => b.at - a.at);
}

/** @param {string | undefined} key */
export const savedPlayer = (key) => savedPlayers().find((player) => player.key === key);

/** @returns {Player | undefined} */
export const currentPlayer = () => savedPlayer(thisTabsKey) ?? savedPlayers()[0];

/** Whether another tab has signed this tab's player out, or used somebody else's card. */
export const isLockedOut = () => everyPlayer().some(({ key, locked }) => locked && key === thisTabsKey);

/** @returns {string} */
export const lastName = () => currentPlayer()?.name ?? attempt(() => localStorage[OLD_NAME]) ?? "";

/** Not saved until it is used. @param {string} name @returns {Player} */
export const newPlayer = (name) => ({ format: FORMAT, server: SERVER, key: newSecret(), name, at: 0 });

/** Case and spaces do not make another person. @param {string} one @param {string} other */
export function isSameName(one, other) {
	const [a, b] = [one, other].map((name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, ""));
	return a === b;
}

/** A player who was linked before they had a name takes the first that is typed. @param {string} name */
export function playerNamed(name) {
	const current = currentPlayer();
	const known = [current, ...savedPlayers()].find((player) => player && isSameName(player.name, name));
	return { ...(known ?? (current?.name === "" ? current : newPlayer(name))), name: name.trim() };
}

/** Saves them, and makes them this tab's player. @param {Player} player */
export function usePlayer(player) {
	const used = { ...player, at: Date.now() };
	thisTabsKey = used.key;
	attempt(() => sessionStorage.setItem(PREFIX + SERVER, used.key));
	savePlayer(used);
}

/** @param {Player} player */
export function savePlayer(player) {
	unsaved.set(player.key, player);
	attempt(() => {
		localStorage.setItem(PREFIX + player.key, JSON.stringify(player));
		unsaved.delete(player.key);
		localStorage.removeItem(OLD_NAME);
	});
}

/** @param {Player} player */
export const outlastsPage = ({ key }) => !unsaved.has(key);

/** @param {Player} player */
export function dropPlayer({ key }) {
	unsaved.delete(key);
	for (const prefix of [PREFIX, PUZZLES_PREFIX]) attempt(() => localStorage.removeItem(prefix + key));
}
