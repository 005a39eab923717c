// The browser's storage may be blocked or full, and play goes on without it.

/** @template T @param {() => T} use */
export function attempt(use) {
	try {
		return use();
	} catch {
		return undefined;
	}
}

/** 24 random bytes, in the URL-safe alphabet. Unlike `randomUUID`, this works over plain HTTP. */
export const newSecret = () =>
	btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))))
		.replaceAll("+", "-")
		.replaceAll("/", "_");
