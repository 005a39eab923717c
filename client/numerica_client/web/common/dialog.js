import { el, iconButton, tag } from "./dom.js";

/** Closing it, rather than only removing it, gives the focus back. @param {HTMLDialogElement} element */
function showModal(element) {
	element.showModal();
	return () => element.close();
}

/**
 * @param {unknown} key Another key is another dialog. @param {{title: string, body: Child}} content
 * @param {() => void} close @param {Child} above @param {Child} [below]
 */
export function dialog(key, { title, body }, close, above, below) {
	/** @type {Props} */
	const props = {
		key,
		"aria-label": title,
		ref: showModal,
		onClose: close,
		onClick: ({ target, currentTarget }) => target === currentTarget && close(),
	};
	const head = el(".head", el("h2", title), iconButton("Close", "M6 6l12 12M18 6L6 18", close));
	const scrolled = tag(".flow", { tabIndex: 0, role: "group", "aria-label": title }, body);
	return tag("dialog", props, head, above, scrolled, below);
}
