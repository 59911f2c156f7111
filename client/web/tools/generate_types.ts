/** Writes src/protocol/ from docs/schema/. With --check, it only says whether that is up to date. */

import { compile, type JSONSchema } from "json-schema-to-typescript";

const SCHEMAS = new URL("../../../docs/schema/", import.meta.url);
const TYPES = new URL("../src/protocol/", import.meta.url);
const BANNER = "// Written by `deno task types` from docs/schema/. Do not edit.";
const UNTITLED: Record<string, string> = { "frames.json": "Frame", "requests.json": "Request" };

/** Each field has a title in the schema, which would make it a type of its own. */
function withoutFieldTitles(key: string, value: unknown): unknown {
  if (key !== "properties") return value;
  const fields = Object.entries(value as Record<string, JSONSchema>);
  return Object.fromEntries(fields.map(([name, { title: _, ...field }]) => [name, field]));
}

const stale: string[] = [];
for await (const { name } of Deno.readDir(SCHEMAS)) {
  const schema = JSON.parse(await Deno.readTextFile(new URL(name, SCHEMAS)), withoutFieldTitles);
  const text = await compile(schema, UNTITLED[name] ?? schema.title, {
    bannerComment: BANNER,
    additionalProperties: false,
    style: { printWidth: 110 },
  });
  const path = new URL(`${name.replace(/\.json$/, "").replace(/[-.]/g, "_")}.ts`, TYPES);
  if (!Deno.args.includes("--check")) await Deno.writeTextFile(path, text);
  else if (text !== await Deno.readTextFile(path).catch(() => "")) stale.push(name);
}
if (stale.length) {
  console.error(`The types of ${stale.join(", ")} are out of date. In client/web, run: deno task types`);
  Deno.exit(1);
}
