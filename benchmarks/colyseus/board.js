// One player's board, by Numerica's rules: four stacks that each take 1 to 13, and four columns.

const COLUMNS = new Map([1, 2, 3, 4].map((n) => [`c${n}`, n - 1]));
const STACKS = new Map([1, 2, 3, 4].map((n) => [`s${n}`, n - 1]));

export class Board {
	columns = [[], [], [], []];
	stacks = [0, 0, 0, 0];
	hand = null;
	score = 0;

	/** Makes the move if it is legal, and says whether it was. */
	play(from, to) {
		const column = this.columns[COLUMNS.get(from)];
		const number = from === "hand" ? this.hand : column?.at(-1);
		if (!number) return false;
		if (COLUMNS.has(to)) {
			if (column || number === 1) return false;
			this.columns[COLUMNS.get(to)].push(number);
		} else {
			const stack = STACKS.get(to);
			if (this.stacks[stack] !== number - 1) return false;
			this.stacks[stack]++;
			this.score++;
		}
		if (column) column.pop();
		else this.hand = null;
		return true;
	}

	get canLift() {
		return this.columns.some((column) => this.stacks.includes(column.at(-1) - 1));
	}
}
