// /docs: the OpenAPI document, for a person to read.

import { Fragment } from "preact";
import {
  api,
  Badge,
  h,
  Markdown,
  Page,
  Table,
  type Tone,
  useLoad,
  whenLoaded,
} from "./lib/index.ts";
import { NAME } from "./lib/name.ts";
import { renderSignedIn } from "./sign-in.ts";

/** These four hold only the parts of OpenAPI that the page shows. */
interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}
interface Message {
  content?: Record<string, { schema?: Schema }>;
}
interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: { name: string; description?: string; required?: boolean; schema?: Schema }[];
  requestBody?: Message;
  responses: Record<string, Message>;
}
interface OpenApi {
  info: { title: string; version: string };
  paths: Record<string, Record<string, Operation>>;
}

interface Row {
  name: string;
  schema: Schema;
  required?: boolean;
}

const TONES: Record<string, Tone> = { get: "good", delete: "bad" };

function Docs() {
  const loaded = useLoad("openapi", () => api.get<OpenApi>("openapi.json"));
  const version = loaded.data?.info.version;
  const about = version && `Version ${version}. Send the header Authorization: Bearer <token>.`;
  const back = { href: "./", label: "Console" };
  return h(
    "main",
    null,
    h(Page, { title: `${NAME} API`, about, back }, whenLoaded(loaded, groups)),
  );
}

function groups({ paths }: OpenApi) {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  return [...Map.groupBy(routes, ({ tags }) => tags?.[0] ?? "other")].map(([tag, group]) => [
    h("h2", { class: "capital" }, tag),
    h("div", { class: "rows" }, ...group.map((route) => h(Route, route))),
  ]);
}

function Route(route: Operation & { path: string; method: string }) {
  const { method, path, summary, description, parameters = [], requestBody, responses } = route;
  const inAddress = parameters.map(({ name, description, schema, required }) => ({
    name,
    schema: { description, ...schema },
    required,
  }));
  const replies = Object.entries(responses).map(([status, reply]) =>
    h(Fields, { title: `Reply ${status}`, rows: rowsOf(reply) }),
  );
  return h(
    "details",
    { class: "route" },
    h(
      "summary",
      null,
      h(Badge, { tone: TONES[method] ?? "warm" }, method.toUpperCase()),
      h("code", null, path),
      h("span", { class: "muted" }, summary),
    ),
    description && h(Markdown, { text: description }),
    h(Fields, { title: "Parameters", rows: inAddress }),
    h(Fields, { title: "Body", rows: rowsOf(requestBody) }),
    replies,
  );
}

function Fields({ title, rows }: { title: string; rows: Row[] }) {
  if (rows.length === 0) return null;
  const table = { label: title, headings: ["Name", "Type", "Notes"], rows: rows.map(cellsOf) };
  return h(Fragment, null, h("h3", null, title), h(Table, table));
}

function rowsOf(message: Message | undefined): Row[] {
  return rowsIn(message?.content?.["application/json"]?.schema ?? {}, "");
}

function rowsIn(schema: Schema, path: string): Row[] {
  if (schema.items) return rowsIn(schema.items, `${path}[]`);
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap((each) => rowsIn(each, path));
  return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => {
    const name = path ? `${path}.${key}` : key;
    const required = schema.required?.includes(key);
    return [{ name, schema: inner, required }, ...rowsIn(inner, name)];
  });
}

function cellsOf({ name, schema, required }: Row) {
  const fallback = schema.default !== undefined && `Default: ${JSON.stringify(schema.default)}`;
  const notes = [required && "Required", fallback, schema.description].filter(Boolean);
  return [h("code", null, name), typeOf(schema), notes.join(". ")];
}

function typeOf(schema: Schema): string {
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  const choices = (schema.anyOf ?? schema.oneOf)?.map(typeOf);
  return [...new Set(choices ?? schema.enum ?? [schema.type ?? "any"].flat())].join(" or ");
}

await renderSignedIn(h(Docs, null));
