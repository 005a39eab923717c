// Turns the server's own schema into the `Wire` types that tsc holds the browser client to.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

// The compiler knows tuples only by their older keyword.
const schema = JSON.parse(readFileSync("docs/protocol.schema.json", "utf8").replaceAll('"prefixItems"', '"items"'));
for (const [name, part] of Object.entries(schema.$defs)) {
	part.title = name.replace("server.", "").replace("client.", "Sent");
	for (const field of Object.values(part.properties ?? {})) {
		delete field.title;
		delete field.description;
		if (!Array.isArray(field.items)) delete field.maxItems;
		if (!Array.isArray(field.items)) delete field.minItems;
	}
}
delete schema.$defs.ServerFrame.minItems;

const options = { additionalProperties: false, bannerComment: "export as namespace Wire;" };
mkdirSync("node_modules/.cache", { recursive: true });
writeFileSync("node_modules/.cache/wire.d.ts", await compile(schema, "Wire", options));
