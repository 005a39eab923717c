// Browsers withhold crypto.subtle from plain HTTP, which is what a home network speaks.

const PRIMES = /** @type {number[]} */ ([]);
for (let candidate = 2; PRIMES.length < 64; candidate++) {
	if (PRIMES.every((prime) => candidate % prime)) PRIMES.push(candidate);
}
/** @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
/** @param {number} word @param {number} by */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/** The digest in hex, by FIPS 180-4. @param {string} text */
export function sha256(text) {
	const bytes = new TextEncoder().encode(text);
	const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
	const view = new DataView(padded.buffer);
	padded.set([...bytes, 0x80]);
	view.setUint32(padded.length - 4, bytes.length * 8);
	let hash = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
	for (let at = 0; at < padded.length; at += 64) {
		hash = compress(
			hash,
			Array.from({ length: 16 }, (_, word) => view.getInt32(at + 4 * word)),
		);
	}
	return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** @param {number[]} hash @param {number[]} words */
function compress(hash, words) {
	for (let i = 16; i < 64; i++) {
		const [x, y] = [words[i - 15], words[i - 2]];
		const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
		words[i] = (words[i - 16] + words[i - 7] + mixed) | 0;
	}
	const last = words.reduce(([a, b, c, d, e, f, g, h], word, i) => {
		const constant = fraction(Math.cbrt(PRIMES[i]));
		const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constant + word;
		const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
		return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
	}, hash);
	return hash.map((word, i) => (word + last[i]) | 0);
}
