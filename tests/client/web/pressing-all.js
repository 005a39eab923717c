// Presses every control of a view, and of every sheet that can be reached from it, against a socket that only listens.
async (welcome) => {
	const sent = [];
	const settle = async () => {
		for (let turn = 0; turn < 10; turn++) await null;
	};
	const sheet = () => document.querySelector("dialog");
	const controls = () => [...(sheet() ?? document).querySelectorAll("button:enabled, [type=checkbox]")];

	async function press(control) {
		for (const field of control.form?.querySelectorAll(":invalid") ?? []) {
			field.value = field.options?.[1].value ?? "7";
			for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
		}
		await settle();
		control.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
		control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
		await settle();
	}

	async function reach(path) {
		sheet()?.dispatchEvent(new Event("close"));
		await settle();
		for (const index of path) await press(controls()[index]);
	}

	const seen = new Set();
	async function crawl(path) {
		await reach(path);
		const where = sheet();
		let isThere = true;
		for (const [index, control] of controls().entries()) {
			if (control.closest(".board") || ["Cancel", "Close", "Lift all", "Finish"].includes(control.textContent))
				continue;
			if (!isThere) await reach(path);
			const before = sheet();
			await press(controls()[index]);
			isThere = sheet() === before;
			const title = sheet()?.getAttribute("aria-label");
			if (isThere || !title || seen.has(title) || title === where?.getAttribute("aria-label")) continue;
			seen.add(title);
			await crawl([...path, index]);
		}
	}

	window.socket.send = (frame) => sent.push(JSON.parse(frame));
	window.socket.onmessage({ data: JSON.stringify([welcome]) });
	await crawl([]);
	return sent;
};
