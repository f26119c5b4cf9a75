// Runs an extension's default export, and records what it registers.

import type { Session } from "../../../../src/core/session.ts";
import { nameIn, setLabel, setName } from "../../core/session-tree.ts";
import { NAME } from "../../lib/name.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { withoutSecrets } from "../../lib/secrets.ts";
import { contextOf, sessionOf } from "./context.ts";
import { RESULTS } from "./events.ts";
import { exec } from "./exec.ts";
import type { Extension, Host } from "./host.ts";
import { importFactory } from "./import.ts";
import { sendUserMessage } from "./send.ts";
import { withTimeout } from "./timeouts.ts";
import type { ExtensionAPI, ExtensionTool } from "./types.ts";
import { withUnsupported } from "./unsupported.ts";

const MOST_SECONDS = 10;

/** Throws if the extension is broken. Nothing that it has registered is then kept. */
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
  const own = apiFor(host, extension, (error) => onFault(error));
  const api = withUnsupported(own, "pi", host.front.warn);
  await withTimeout(MOST_SECONDS, async (timedOut) => {
    const factory = await importFactory(file, cache, timedOut);
    // Leave the scope of /reload, or the extension's timers would belong to that command's session.
    await host.scopes.exit(() => factory(api));
    await extension.registering;
  });
  if (faults.length > 0) throw faults[0];
  onFault = (error) => void host.report(file, "registerTool", error);
  return extension;
}

function apiFor(host: Host, extension: Extension, onFault: (error: unknown) => void): ExtensionAPI {
  const { front, sessions } = host;
  const { file } = extension;

  /** Except under `server`, code with no scope, such as a timer, gets the user's session. */
  function scope() {
    const own = host.scopes.getStore();
    if (front.mode === "server" || (own?.session && sessions.open.has(own.session.log))) return own;
    return [...sessions.open.values()].findLast(({ sender }) => !sender.delegate) ?? own;
  }

  function change(name: string, work: (session: Session) => Promise<void>): void {
    const session = sessionOf(host, scope());
    const written = work(session).catch((error) => host.report(file, name, error));
    sessions.of(session).writing = written;
  }

  return {
    on(type, run) {
      mustBeFunction(run, `The handler of ${type}`);
      if (Object.hasOwn(RESULTS, type)) return void extension.handlers.push({ type, run });
      const hint = didYouMean(String(type), Object.keys(RESULTS));
      front.warn(`${file} waits for ${type}, an event that ${NAME} does not have.${hint}`);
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
      const cwd = options.cwd ?? session?.cwd ?? front.cwd;
      return exec(program, args, { ...options, cwd }, env);
    },

    getSessionName: () => nameIn(sessionOf(host, scope()).log.entries) || undefined,
    setSessionName: (name) => change("setSessionName", (to) => setName(to, host.redacted(name))),
    setLabel: (id, label = "") =>
      change("setLabel", (to) => setLabel(to, id, host.redacted(label))),
  };
}

function mustBeFunction(given: unknown, what: string): void {
  if (typeof given !== "function") throw new Error(`${what} must be a function.`);
}

/** `mayUse` would treat an unknown role as the lowest, and so open the tool to everyone. */
function mustBeRole(role = "admin"): void {
  if (["user", "admin", "owner"].includes(role)) return;
  throw new Error(`There is no role "${role}". Use user, admin or owner.`);
}
