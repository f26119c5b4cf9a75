// Turns a program's options into the flags that they stand for, and what it adds to the app.

import { resolve } from "node:path";
import { Writable } from "node:stream";
import * as z from "zod";
import { type Additions, createApp, DEFINITIONS } from "../app.ts";
import { type Options, parseArguments } from "../cli/arguments.ts";
import { customTools } from "../compat/pi-tools.ts";
import type { PiEvent } from "../compat/pi-types.ts";
import { THINKING_LEVELS } from "../config/config.ts";
import { PROVIDER_NAMES } from "../core/providers.ts";
import type { SessionStore } from "../core/session-store.ts";
import type { Host } from "../lib/host.ts";
import { unknownName } from "../lib/nearest.ts";
import { quietHost, quietTerminal } from "../terminal/quiet.ts";
import type { CreateAgentSessionOptions } from "./types.ts";
import { Unopened } from "./unopened.ts";

const word = z.string().trim().min(1);
const callback = z.custom((value) => typeof value === "function", "must be a function");
const schema = z
  .object({
    cwd: word,
    workspace: word,
    agent: word,
    model: z.union([word, z.object({ provider: word.optional(), id: word })]),
    apiKey: z.string().trim(),
    thinkingLevel: z.enum(THINKING_LEVELS),
    systemPrompt: z.string(),
    tools: z.array(word),
    customTools: z.array(z.object({})),
    extensions: z.array(word),
    sessionManager: z.instanceof(Unopened),
    config: z.looseObject({}),
    practice: z.boolean(),
    trust: z.boolean(),
    ui: z.object({}),
    // Not a record, since `process.env` is no plain object.
    env: z.object({}).catchall(z.string().optional()),
    stderr: z.instanceof(Writable),
    now: callback,
    beforeModelCall: callback,
    afterModelCall: callback,
  })
  .partial();

export async function prepare(given: CreateAgentSessionOptions, emit = (_event: PiEvent) => {}) {
  const valid = checked(given);
  const { model, apiKey, systemPrompt, sessionManager = new Unopened({}) } = valid;
  const { start, opened } = sessionManager;
  if (opened) throw new Error("That SessionManager has a session already. Make another.");
  const flags = Object.entries({
    workspace: valid.workspace,
    cwd: valid.cwd ?? start.cwd ?? ".",
    agent: valid.agent,
    model: model && modelName(model),
    thinking: valid.thinkingLevel,
    session: start.session,
    fork: start.fork,
  });
  const { env = process.env, stderr = process.stderr, beforeModelCall, afterModelCall } = given;
  const host = quietHost({ env, stderr, cwd: () => process.cwd() });
  const words = flags.flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
  const parsed = parseFlags(words, host);

  const own = given.customTools ?? [];
  const options: Options = {
    ...parsed,
    llm: { ...parsed.llm, api_key: apiKey || undefined },
    session: start.session === false ? false : parsed.session,
    tools: valid.tools && [...valid.tools, ...own.map(({ name }) => name)],
    extensions: valid.extensions ?? [],
    systemPromptText: systemPrompt,
    practice: valid.practice,
    trust: valid.trust,
    now: given.now ?? parsed.now,
  };
  const history = start.sessionDir ? { history_path: resolve(start.sessionDir) } : {};
  const added: Additions = {
    features: [
      { ...(await customTools(own, emit)), beforeModelCall, afterModelCall, addedBy: "program" },
    ],
    config: { ...valid.config, ...history },
  };
  const { find } = start;
  const prepared = { options, added, host, manager: sessionManager };
  if (find) options.session = await withStore(prepared, (store) => find(store, options.cwd));
  return prepared;
}

/** Builds the app just for `look`, since only the app knows where sessions are stored. */
export async function withStore<Found>(
  { options, added, host }: { options: Options; added: Additions; host: Host },
  look: (store: SessionStore) => Promise<Found>,
): Promise<Found> {
  const app = await createApp(options, quietTerminal(host), { ...added, looksOnly: true });
  return await look(app.sessionStore).finally(app.stop);
}

export function modelName(model: string | { provider?: string; id: string }): string {
  if (typeof model === "string") return model;
  const { provider, id } = model;
  if (!provider) return id;
  if (PROVIDER_NAMES.some((name) => name === provider)) return `${provider}/${id}`;
  throw new Error(unknownName("provider", provider, [...PROVIDER_NAMES]));
}

/** Validated at run time, since ignoring a mistyped option such as `tools` would be unsafe. */
function checked(given: CreateAgentSessionOptions) {
  const { data, error } = schema.safeParse(given);
  if (error) throw new Error(`Wrong options.\n${z.prettifyError(error)}`);
  const known = Object.keys(schema.shape);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown) throw new Error(unknownName("option", unknown, known));
  return data;
}

function parseFlags(flags: string[], host: Host): Options {
  // Even under a package script, a program's paths are relative to its own working folder.
  const env = { ...host.env, npm_lifecycle_event: undefined };
  const argv = ["node", "brine", ...flags];
  const options = parseArguments(Object.assign(quietHost(host), { env, argv }), DEFINITIONS);
  if (typeof options === "number") throw new Error(`These options are wrong: ${flags.join(" ")}`);
  return options;
}
