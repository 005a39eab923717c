const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function counters() {
	const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-spot]"));
	return new Map([...all].map((counter) => [`${counter.dataset.spot}=${counter.textContent}`, counter]));
}

/** @param {() => void} draw */
export function withMoveAnimation(draw) {
	if (reducedMotion.matches) return draw();
	const before = [...counters()].map(([spot, one]) => ({
		spot,
		text: one.textContent,
		box: one.getBoundingClientRect(),
	}));
	draw();
	const now = counters();
	const gone = before.filter(({ spot }) => !now.has(spot));
	let delay = 0;
	for (const [spot, counter] of now) {
		const index = gone.findIndex(({ text }) => text === counter.textContent);
		if (index < 0 || before.some((old) => old.spot === spot)) continue;
		animate(counter, gone.splice(index, 1)[0].box, delay);
		delay += 70;
	}
}

/** @param {HTMLElement} counter @param {DOMRect} from @param {number} delay */
function animate(counter, from, delay) {
	const to = counter.getBoundingClientRect();
	const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
	counter.animate(
		{ transform: [transform, "none"], transformOrigin: ["0 0", "0 0"], zIndex: [5, 5] },
		{ duration: 280, delay, easing: "ease-out", fill: "backwards" },
	);
}
