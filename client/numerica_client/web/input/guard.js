/** Nobody reads something and answers it faster than this, so an earlier press was meant for what was there before. */
const REACTION_MS = 300;
/** How far a finger strays between the two halves of a double tap. */
const SAME_SPOT_PX = 48;
/** A longer gap between two keys means that the typist has looked up. */
const TYPING_PAUSE_MS = 1000;
const SHOWN_MS = 3000;
const CONTROLS = "button, a, summary, [type=checkbox]";
export const TEXT_FIELDS = "input:not([type=checkbox], [type=range])";

/**
 * @typedef {object} Press
 * @property {number} at When the finger or the key went down.
 * @property {Element} target
 * @property {boolean} isRepeat Whether it is the press before over again.
 * @property {string} [key]
 * @property {{x: number, y: number}} [spot]
 * @property {boolean} [isTyping]
 * @property {boolean} [hasClicked]
 */

export class Guard {
	/** Says that the last press was ignored, or is empty. */
	message = "";
	/** @type {Press} */ #press = { at: -Infinity, target: document.body, isRepeat: false };
	/** @type {unknown[]} */ #view = [];
	#viewChangedAt = -Infinity;
	#callChangedAt = -Infinity;
	#timer = 0;
	#redraw;

	/** @param {() => void} redraw */
	constructor(redraw) {
		this.#redraw = redraw;
	}

	/** @param {unknown[]} view Whatever decides which controls are on the page, and what they mean. */
	drawn(view) {
		const isSame = view.length === this.#view.length && view.every((part, index) => part === this.#view[index]);
		if (!isSame) this.#viewChangedAt = performance.now();
		this.#view = view;
	}

	callChanged() {
		this.#callChangedAt = performance.now();
	}

	/** Whether the press began late enough to be meant for the open call. If not, that is shown. */
	allowsAnswer() {
		return this.#allows(this.#press.at < this.#callChangedAt + REACTION_MS && "a new number had just been called");
	}

	/** @param {PointerEvent} event */
	pointerDown({ target, clientX: x, clientY: y }) {
		this.#tap(/** @type {Element} */ (target), { x, y });
	}

	/** Returns whether the click may act. @param {MouseEvent} event */
	allowsClick(event) {
		const target = /** @type {Element} */ (event.target);
		const control = target.matches("dialog") ? target : target.closest(CONTROLS);
		if (!control) return true;
		// A key and a label click on behalf of their own press. A screen reader clicks without any.
		const pressed = this.#press.target.closest(`label, form, ${CONTROLS}`);
		if (!event.detail && (this.#press.hasClicked || !pressed?.contains(control))) {
			const { x, y, width, height } = control.getBoundingClientRect();
			this.#tap(control, { x: x + width / 2, y: y + height / 2 });
		}
		this.#press.hasClicked = true;
		return this.#allows(this.#objection());
	}

	/**
	 * Returns whether the key may act.
	 * @param {KeyboardEvent} event @param {boolean} isCommand whether it does more than type, scroll or move the focus
	 */
	allowsKey(event, isCommand) {
		const [last, at] = [this.#press, performance.now()];
		const target = /** @type {Element} */ (event.target);
		const key = event.code || event.key;
		const isRepeat = event.repeat || (key === last.key && at < last.at + REACTION_MS);
		if (isCommand) {
			const isTyping = !!last.isTyping && !last.target.isConnected && at < last.at + TYPING_PAUSE_MS;
			this.#press = { at, target: isTyping ? last.target : target, key, isRepeat, isTyping };
			if (isTyping) return this.#allows("the field that you were typing in has closed");
			return this.#allows(event.repeat ? "it is held down" : this.#objection());
		}
		if (event.key.length > 1 || !target.matches(TEXT_FIELDS)) return true;
		// Letters may be doubled, but the key that opened a field must not also be typed into it.
		const isSlip = isRepeat && key === last.key && !last.isTyping;
		this.#press = { at, target, key, isRepeat: isSlip, isTyping: !isSlip };
		return this.#allows(isSlip && this.#objection());
	}

	/** @param {Element} target @param {{x: number, y: number}} spot */
	#tap(target, spot) {
		const [last, at] = [this.#press, performance.now()];
		const isNear = !!last.spot && Math.hypot(spot.x - last.spot.x, spot.y - last.spot.y) <= SAME_SPOT_PX;
		const isSame = !!last.spot && !!last.target.closest(CONTROLS)?.contains(target);
		this.#press = { at, target, spot, isRepeat: (isNear || isSame) && at < last.at + REACTION_MS };
	}

	#objection() {
		const { at, target, key, isRepeat } = this.#press;
		if (isRepeat) return "it came twice";
		// The bar is the same in every view, what was typed has been seen, and Escape only backs out.
		const isSafe = key ? key === "Escape" || target.matches(TEXT_FIELDS) : target.closest("header");
		return !isSafe && at < this.#viewChangedAt + REACTION_MS && "the screen had just changed";
	}

	/** @param {string | false} objection */
	#allows(objection) {
		this.#show(objection ? `${this.#press.key ? "Key" : "Tap"} ignored: ${objection}.` : "");
		return !objection;
	}

	/** @param {string} message */
	#show(message) {
		clearTimeout(this.#timer);
		if (message) this.#timer = setTimeout(() => this.#show(""), SHOWN_MS);
		if (message !== this.message) this.#redraw();
		this.message = message;
	}
}
