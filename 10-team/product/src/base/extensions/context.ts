// Builds `ctx`, the context that each handler, tool and command of an extension is given.

import { identityOf } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { viewOf } from "../../compat/pi-session.ts";
import { toPiModel } from "../../compat/pi-shapes.ts";
import { labelsIn } from "../../core/session-tree.ts";
import type { Host, Scope } from "./host.ts";
import type { DialogOptions, ExtensionContext, ExtensionUI } from "./types.ts";
import { withUnsupported } from "./unsupported.ts";

export function sessionOf(host: Host, scope: Scope | undefined): Session {
  if (scope?.session) return host.sessions.latest(scope.session);
  throw new Error(
    "There is no session here. Do that in session_start, or in a later event, a tool or a command.",
  );
}

export function contextOf(host: Host, scope: Scope): ExtensionContext {
  const { front, sessions } = host;
  const { sender, session, signal } = scope;
  const ctx: ExtensionContext = {
    ui: withUnsupported(uiOf(host, scope), "ctx.ui", front.warn),
    hasUI: Boolean(scope.ui),
    mode: front.mode,
    cwd: session?.cwd ?? front.cwd,
    signal,
    sender: { id: identityOf(sender), name: sender.name, role: sender.role },
    get sessionManager() {
      return managerOf(host, sessionOf(host, scope));
    },
    get model() {
      return toPiModel(sessionOf(host, scope).llm, host.app().config.prices);
    },
    isIdle: () => !scope.session || !sessions.of(scope.session).turn,
    getSystemPrompt() {
      const session = sessionOf(host, scope);
      return sessions.of(session).turn?.system ?? host.systemPrompt(session, sender);
    },
  };
  return withUnsupported(ctx, "ctx", front.warn);
}

function managerOf(host: Host, session: Session): ExtensionContext["sessionManager"] {
  const holder = { session, shapes: () => host.shapes(session) };
  const view = viewOf(holder, host.app().folders.history_path, (id) => host.fileOf(id));
  return {
    ...view,
    getLeafEntry: () => view.getBranch().at(-1),
    getLabel: (id) => labelsIn(session.log.entries).get(id),
  };
}

function uiOf(host: Host, scope: Scope): ExtensionUI {
  const { front } = host;
  const { ui } = scope;
  const safe = (text: string) => host.redacted(String(text), scope.session);

  function until({ signal, timeout }: DialogOptions = {}): AbortSignal {
    const timer = timeout ? AbortSignal.timeout(timeout) : [];
    return AbortSignal.any([scope.signal, signal ?? [], timer].flat());
  }

  return {
    async confirm(title, message = "", options) {
      if (ui?.confirm) return await ui.confirm(safe(title), safe(message), until(options));
      const question = safe(`${title}\n${message}`).trim();
      return (await ui?.select(question, ["yes", "no"], until(options))) === 0;
    },
    async select(title, choices, options) {
      if (choices.length === 0) return undefined;
      return choices[(await ui?.select(safe(title), choices.map(safe), until(options))) ?? -1];
    },
    input: async (title, placeholder = "", options) =>
      await ui?.input(safe(title), until(options), safe(placeholder)),
    notify(message, type = "info") {
      if (scope.notices) scope.notices.push(safe(message));
      else front.notify(safe(message), type);
    },
    getEditorText: front.getEditorText,
    setEditorText: (text) => front.setEditorText(safe(text)),
    pasteToEditor: (text) => front.setEditorText(front.getEditorText() + safe(text)),
  };
}

/** If no screen shows notices, collects those that `work` gives, and returns them as a reply. */
export async function collectNotices(host: Host, scope: Scope, work: () => Promise<unknown>) {
  const notices: string[] = [];
  const { mode } = host.front;
  if (mode === "server" || mode === "print") scope.notices = notices;
  await work().finally(() => {
    scope.notices = undefined;
  });
  return notices.join("\n");
}
