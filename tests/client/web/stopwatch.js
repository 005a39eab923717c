// Run before every page under test, so that a slow machine changes nothing: the page's stopwatch stands still, and
// its long timers (a toast fading, a link given up for dead) fire only when the test lets time pass. Before each tap
// or key it moves on by `window.pace`, which is an unhurried player's unless a test says otherwise.
(() => {
	const LONG_MS = 3000;
	const [start, stop] = [setTimeout, clearTimeout];
	const held = new Map();
	let now = 0;
	performance.now = () => now;
	window.pace = 400;
	for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => window.pass(window.pace), true);
	window.setTimeout = (then, ms) => {
		const id = start(ms >= LONG_MS ? () => {} : then, ms);
		if (ms >= LONG_MS) held.set(id, { then, at: now + ms });
		return id;
	};
	window.clearTimeout = (id) => held.delete(id) || stop(id);
	window.pass = (ms, withTimers) => {
		now += ms;
		for (const [id, timer] of [...held]) {
			if (!withTimers) timer.at += ms;
			else if (timer.at <= now && held.delete(id)) timer.then();
		}
	};
})();
