// Turns the server's own schemas into the `Wire` and `Api` types that tsc holds the browser client to.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

// The compiler knows tuples only by their older keyword.
const read = (path) =>
	JSON.parse(
		readFileSync(path, "utf8").replaceAll('"prefixItems"', '"items"').replaceAll("components/schemas", "$defs"),
	);

async function write(namespace, schema, rename) {
	for (const [name, part] of Object.entries(schema.$defs)) {
		part.title = rename(name);
		for (const field of Object.values(part.properties ?? {})) {
			delete field.title;
			delete field.description;
			if (!Array.isArray(field.items)) delete field.maxItems;
			if (!Array.isArray(field.items)) delete field.minItems;
		}
	}
	const options = { additionalProperties: false, bannerComment: `export as namespace ${namespace};` };
	writeFileSync(`node_modules/.cache/${namespace.toLowerCase()}.d.ts`, await compile(schema, namespace, options));
}

mkdirSync("node_modules/.cache", { recursive: true });
const wire = read("docs/protocol.schema.json");
delete wire.$defs.ServerFrame.minItems;
await write("Wire", wire, (name) => name.replace("server.", "").replace("client.", "Sent"));

const $defs = read("docs/openapi.json").components.schemas;
const anyOf = Object.keys($defs).map((name) => ({ $ref: `#/$defs/${name}` }));
// TypeScript has a `Record` of its own.
await write("Api", { $defs, anyOf }, (name) => (name === "Record" ? "MatchRecord" : name));
