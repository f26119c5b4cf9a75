// The parts of Pi's extension API that Brine does not have. Using one gives a clear error.

import { NAME } from "../../lib/name.ts";

const words = (text: string) => text.trim().split(/\s+/);

const UNSUPPORTED = {
  pi: words(`
    sendMessage appendEntry appendUsage getActiveTools getAllTools setActiveTools setModel
    getThinkingLevel setThinkingLevel events getCommands getSettings getFlag registerFlag
    registerProvider unregisterProvider registerMcpServer registerVirtualModel`),
  ctx: words(`
    modelRegistry thinkingLevel abort shutdown compact getContextUsage hasPendingMessages
    isProjectTrusted fork navigateTree switchSession reload`),
  "ctx.ui": words("custom editor theme getTheme getAllThemes onTerminalInput"),
};

/** These only decorate Pi's terminal, so a call gives a warning and does nothing. */
const IGNORED = {
  pi: words("registerShortcut registerMessageRenderer registerEntryRenderer"),
  ctx: [],
  "ctx.ui": words(`
    setStatus setWidget setTitle setHeader setFooter setTheme setEditorComponent setWorkingMessage
    setWorkingIndicator setHiddenThinkingLabel addAutocompleteProvider`),
};

function notHere(name: string): string {
  return `${NAME} does not have Pi's ${name}. docs/extensions.md lists what it has.`;
}

/** A value that can be imported and passed around, but throws when it is called or read from. */
export function unsupported(name: string): unknown {
  function refuse(): never {
    throw new Error(notHere(name));
  }
  return new Proxy(refuse, { get: refuse });
}

export function withUnsupported<Api extends object>(
  api: Api,
  name: keyof typeof UNSUPPORTED,
  warn: (text: string) => void,
): Api {
  return new Proxy(api, {
    get(target, key: string) {
      if (UNSUPPORTED[name].includes(key)) return unsupported(`${name}.${key}`);
      if (!IGNORED[name].some((each) => each === key)) return Reflect.get(target, key);
      return () => warn(`A call is ignored. ${notHere(`${name}.${key}`)}`);
    },
  });
}
