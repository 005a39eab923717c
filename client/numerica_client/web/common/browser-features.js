// What a browser may or may not have. Over plain HTTP it has no clipboard and no wake lock.

export const canSpeak = "speechSynthesis" in window;

/** Spreadsheets split cells at semicolons where the comma is the decimal sign. */
export const csvSeparator = () => ((0.5).toLocaleString(navigator.language).includes(",") ? ";" : ",");

/** @param {string} text */
export function speak(text) {
	speechSynthesis.cancel();
	if (text) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
}

/** @param {string} name @param {string | Blob} content */
export function download(name, content) {
	const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
	Object.assign(document.createElement("a"), { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Returns whether it worked. If not, the text is left selected. @param {Element | undefined} element */
export function copyText(element) {
	if (element) getSelection()?.selectAllChildren(element);
	return document.execCommand("copy");
}

export function stayAwake() {
	navigator.wakeLock?.request("screen").catch(() => {});
}
