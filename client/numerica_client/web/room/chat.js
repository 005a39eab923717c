import { el, named, tag, when } from "../common/dom.js";
import { lineForm } from "../common/line-form.js";
import { callInWords } from "../common/wording.js";
import { sendOffer } from "../offers/send-offer.js";

/** @param {App} app */
export function chatSheet(app) {
	const { chat, me, rules, board } = app.table;
	const offer = /** @type {Wire.Offer} */ (app.table.offer("chat"));
	const lines = chat.map((said) => el(`p${when("me", said.seat === me.seat)}`, named(said), " ", el("bdi", said.text)));
	const props = { tabIndex: 0, role: "group", "aria-label": "Messages" };
	return {
		title: offer.label,
		body: [
			board?.hand && el("p.waiting", `Your ${callInWords(rules, board.hand)} is waiting. Close the chat to place it.`),
			tag(".chat", props, el("div", chat.length ? lines : "Nobody has said anything yet.")),
			lineForm(app, "Message", "Send", (text) => sendOffer(app, offer, undefined, { text }), { autofocus: true }),
		],
	};
}
chatSheet.offer = (/** @type {Table} */ table) => table.offer("chat");
