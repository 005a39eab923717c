// The server copies this into the page itself, so it runs even if none of the page's files arrive.
//
// During an upgrade, a load balancer may send the request for a file to a node of an older version, which answers 404.
// Asking again reaches another node. Once the browser's cache has every file, a reload finds them all there.

const MAX_TRIES = 20;
const MAX_RELOADS = 3;
const { folder, files = "" } = document.currentScript?.dataset ?? {};
const reloads = history.state?.reloads ?? 0;
let hasBegun = false;

/** @param {string} name */
async function fetchIntoCache(name) {
	for (let tries = 0; tries < MAX_TRIES; tries++) {
		const answer = await fetch(`${folder}/${name}`);
		await answer.blob();
		// A node that redirects has had the other nodes tried already.
		if (answer.ok || answer.redirected) return;
	}
}

/** @param {Event} event */
async function refetch({ target }) {
	const isFile = target instanceof HTMLScriptElement || target instanceof HTMLLinkElement;
	if (!isFile || hasBegun || reloads >= MAX_RELOADS) return;
	hasBegun = true;
	await Promise.allSettled(files.split(" ").map(fetchIntoCache));
	history.replaceState({ reloads: reloads + 1 }, "");
	location.reload();
}

addEventListener("error", refetch, true);
