// Runs an extension's default export, and records what it registers.

import type { Session } from "../../../../src/core/session.ts";
import { nameIn, setLabel, setName } from "../../core/session-tree.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { withoutSecrets } from "../../lib/secrets.ts";
import { contextOf, sessionOf } from "./context.ts";
import { RESULTS } from "./events.ts";
import { exec } from "./exec.ts";
import type { Extension, Host } from "./host.ts";
import { importFactory } from "./import.ts";
import { withLacking } from "./lacking.ts";
import { within } from "./patience.ts";
import { sendUserMessage } from "./send.ts";
import type { ExtensionAPI, ExtensionTool } from "./types.ts";

const MOST_SECONDS = 10;

/** Throws if it is broken. Nothing that it had registered by then is kept. */
export async function loadExtension(host: Host, file: string, cache: string | false) {
  const extension: Extension = {
    file,
    handlers: [],
    tools: new Map(),
    commands: new Map(),
    registering: Promise.resolve(),
  };
  const faults: unknown[] = [];
  let onFault = (error: unknown) => void faults.push(error);
  const api = withLacking(
    apiFor(host, extension, (error) => onFault(error)),
    "pi",
    host.front.warn,
  );
  await within(MOST_SECONDS, async (late) => {
    const factory = await importFactory(file, cache, late);
    // At a reload, this is inside a command, whose session is no more its own than any other.
    await host.scopes.exit(() => factory(api));
    await extension.registering;
  });
  if (faults.length > 0) throw faults[0];
  onFault = (error) => void host.report(file, "registerTool", error);
  return extension;
}

function apiFor(host: Host, extension: Extension, onFault: (error: unknown) => void): ExtensionAPI {
  const { front, visits } = host;
  const { file } = extension;

  /** Outside a server, a timer or a listener can only mean the session that the person is in. */
  function scope() {
    const own = host.scopes.getStore();
    if (front.mode === "server" || (own?.session && visits.open.has(own.session.log))) return own;
    return [...visits.open.values()].findLast(({ sender }) => !sender.delegate) ?? own;
  }

  function change(name: string, work: (session: Session) => Promise<void>): void {
    const session = sessionOf(host, scope());
    const written = work(session).catch((error) => host.report(file, name, error));
    visits.of(session).writing = written;
  }

  return {
    on(type, run) {
      mustBeFunction(run, `The handler of ${type}`);
      if (Object.hasOwn(RESULTS, type)) return void extension.handlers.push({ type, run });
      const hint = didYouMean(String(type), Object.keys(RESULTS));
      front.warn(`${file} waits for ${type}, an event that Brine does not have.${hint}`);
    },

    registerTool(given) {
      const definition: ExtensionTool = given;
      mustBeRole(definition.role);
      async function register(): Promise<void> {
        const tool = await host.toolMaker.toolOf(definition, (context) => contextOf(host, context));
        extension.tools.set(tool.name, { tool, definition });
      }
      extension.registering = extension.registering.then(register).catch(onFault);
    },

    registerCommand(name, command) {
      if (!/^[\p{L}\p{N}][^\s/]{0,90}$/u.test(name)) {
        throw new Error(`A command cannot be named "${name}". Use one word, with no slash.`);
      }
      mustBeFunction(command?.handler, `The handler of /${name}`);
      mustBeRole(command.role);
      extension.commands.set(name.toLowerCase(), command);
    },

    sendUserMessage: (content, options) => sendUserMessage(host, file, scope(), content, options),

    exec(program, args = [], options = {}) {
      const { session } = scope() ?? {};
      const env = withoutSecrets(front.env, front.secrets(session));
      return exec(
        program,
        args,
        { ...options, cwd: options.cwd ?? session?.cwd ?? front.cwd },
        env,
      );
    },

    getSessionName: () => nameIn(sessionOf(host, scope()).log.entries) || undefined,
    setSessionName: (name) =>
      change("setSessionName", (session) => setName(session, host.filtered(name))),
    setLabel: (id, label = "") =>
      change("setLabel", (session) => setLabel(session, id, host.filtered(label))),
  };
}

function mustBeFunction(given: unknown, what: string): void {
  if (typeof given !== "function") throw new Error(`${what} must be a function.`);
}

/** To `mayUse`, a role that it does not know would be the lowest of all. */
function mustBeRole(role = "admin"): void {
  if (["user", "admin", "owner"].includes(role)) return;
  throw new Error(`There is no role "${role}". Use user, admin or owner.`);
}
