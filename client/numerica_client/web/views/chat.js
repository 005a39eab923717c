import { callInWords } from "../page/wording.js";
import { el, named, tag, when } from "./dom.js";
import { lineForm } from "./line-form.js";

/** @param {import("../page/app.js").App} app */
export function chatSheet(app) {
	const { chat, me, room, board } = app.table;
	const lines = chat.map((said) => el(`p${when("me", said.seat === me.seat)}`, named(said), " ", el("bdi", said.text)));
	const say = (/** @type {string} */ text) => app.request(() => ({ type: "chat", text }));
	return {
		title: "Chat",
		body: [
			board?.hand &&
				el("p.waiting", `Your ${callInWords(room.rules, board.hand)} is waiting. Close the chat to place it.`),
			tag(
				".chat",
				{ tabIndex: 0, role: "group", "aria-label": "Messages" },
				el("div", chat.length ? lines : "Nobody has said anything yet."),
			),
			room.settings.chat
				? lineForm(app, "Message", "Send", say, { autofocus: true })
				: el("p.note", "The host has turned chat off."),
		],
	};
}
chatSheet.isChat = true;
