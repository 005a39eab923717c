// Counters, and the things that are made of them.

import { COLUMNS, label, numbersOf, STACKS } from "../rules/board.js";
import { el, tag, when } from "./dom.js";

const MOST_ACROSS = 14;

/**
 * `hue` runs through the rainbow from 0 to 1.
 * @param {string} text @param {number} hue @param {Props} props
 */
export const disc = (text, hue, props = {}, place = 0) =>
	tag("span.counter", { style: { "--n": hue, "--i": place }, ...props }, text);

/** @param {Wire.RulesView} rules @param {number} number @param {Props} [props] */
export const counter = (rules, number, props, place = 0) =>
	disc(label(rules, number), number / Math.max(...rules.sequences.flat()), props, place);

/**
 * A stack or a column. With a name, its counters are animated when they move.
 * @param {Wire.RulesView} rules @param {number[]} numbers @param {string} [name]
 */
export const pile = (rules, numbers, name) =>
	tag(
		"span.pile",
		{ style: { "--count": numbers.length }, "aria-hidden": true },
		numbers.map((number, place) => counter(rules, number, { "data-spot": name && name + place }, place)),
	);

/** @param {Board} board @param {number} stack */
export const stacked = (board, stack) => board.rules.sequences[stack].slice(0, board.stacks[stack]);

/** @param {Wire.RulesView} rules @param {number[]} numbers */
export const spelled = (rules, numbers) => numbers.map((number) => label(rules, number)).join(", ") || "empty";

/** @param {Board} board */
const topsOf = (board) => STACKS.map((_, stack) => stacked(board, stack).slice(-1));

/** @param {Board} board */
export const boardInWords = (board) =>
	[
		...topsOf(board).map((top, index) => `Stack ${index + 1}: ${spelled(board.rules, top)}.`),
		...COLUMNS.map((_, index) => `Column ${index + 1}: ${spelled(board.rules, board.columns[index])}.`),
	].join(" ");

/** A board to look at. @param {Board} board */
export function smallBoard(board) {
	const { rules, columns } = board;
	const place = (/** @type {string} */ selector) => (/** @type {number[]} */ numbers) =>
		el(
			selector,
			numbers.map((number) => counter(rules, number)),
		);
	return tag(
		".small-board.felt",
		{ role: "img", "aria-label": boardInWords(board) },
		topsOf(board).map(place(".top")),
		columns.map(place(".run")),
	);
}

/** The open call. Once placed, it leaves its outline behind. @param {Table} table */
export function calledCounter({ call, board, rules }) {
	if (!call) return el(".called", el("span.outline"));
	const shown =
		board && !board.hand
			? el("span.outline", label(rules, call.number))
			: counter(rules, call.number, { key: call.call, "data-spot": board && `hand${call.call}` });
	return el(".called", shown);
}

/** Every call of the round in its place, with room for those to come. @param {Table} table */
export const callsSoFar = ({ rules, calls, callsInAll }) =>
	tag(
		".calls",
		{
			role: "img",
			"aria-label": `Calls so far: ${spelled(rules, calls)}`,
			style: { "--across": Math.ceil(callsInAll / Math.ceil(callsInAll / MOST_ACROSS)) },
		},
		Array.from({ length: callsInAll }, (_, index) =>
			calls[index] ? counter(rules, calls[index]) : el("span.outline"),
		),
	);

/** @param {Pick<Table, "rules" | "inBox">} table @param {number} number */
export const boxed = (table, number) => [counter(table.rules, number), el("small", ` ×${table.inBox(number)}`)];

/** @param {Pick<Table, "rules" | "inBox">} table */
export const leftInBox = (table) =>
	el(
		"ul.box",
		numbersOf(table.rules).map((number) => el(`li${when("gone", !table.inBox(number))}`, boxed(table, number))),
	);

/** @param {Wire.RulesView} rules @param {number[]} numbers @param {number} stack */
export function sequenceRow(rules, numbers, stack) {
	const props = {
		role: "img",
		"aria-label": `Stack ${stack + 1}: ${spelled(rules, numbers)}`,
		style: { "--across": numbersOf(rules).length },
	};
	return tag(".sequence", props, numbers.length ? numbers.map((number) => counter(rules, number)) : "Complete");
}

/** All that each stack still wants, in order. @param {Board} board */
export const stillWanted = (board) => STACKS.map((_, stack) => sequenceRow(board.rules, board.toCome(stack), stack));

/** @param {Table} table */
export function clock({ secondsLeft }) {
	const seconds = Math.ceil(secondsLeft ?? 0);
	const props = { role: "timer", "aria-label": `${seconds} seconds left` };
	return secondsLeft !== null && tag(`.clock${when("short", seconds <= 5)}`, props, seconds);
}

export const logo = () =>
	tag(
		"h1.logo",
		{ "aria-label": "Numerica" },
		[..."NUMERICA"].map((letter, index) => disc(letter, (index + 0.6) / 8, {}, index)),
	);
