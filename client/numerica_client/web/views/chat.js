import { el, lineForm, named, tag, when } from "./dom.js";

/** @param {import("../page/app.js").App} app */
export function chatSheet(app) {
	const { chat, me, room } = app.table;
	const lines = chat.map((said) => el(`p${when("me", said.seat === me.seat)}`, named(said), " ", el("bdi", said.text)));
	const say = (/** @type {string} */ text) => app.send({ type: "chat", text });
	return {
		title: "Chat",
		body: [
			tag(
				".chat",
				{ tabIndex: 0, role: "group", "aria-label": "Messages" },
				el("div", chat.length ? lines : "Nobody has said anything yet."),
			),
			room.settings.chat
				? lineForm("Message", "Send", say, { autofocus: true })
				: el("p.note", "The host has turned chat off."),
		],
	};
}
chatSheet.isChat = true;
