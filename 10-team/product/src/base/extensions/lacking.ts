// The parts of Pi's API that Brine has not. To use one says so, in place of "undefined is not…".

const words = (text: string) => text.trim().split(/\s+/);

const LACKING = {
  pi: words(`
    sendMessage appendEntry appendUsage getActiveTools getAllTools setActiveTools setModel
    getThinkingLevel setThinkingLevel events getCommands getSettings getFlag registerFlag
    registerProvider unregisterProvider registerMcpServer registerVirtualModel`),
  ctx: words(`
    modelRegistry thinkingLevel abort shutdown compact getContextUsage hasPendingMessages
    isProjectTrusted fork navigateTree switchSession reload`),
  "ctx.ui": words("custom editor theme getTheme getAllThemes onTerminalInput"),
};

/** These only adorn Pi's terminal, so an extension can go on without them. */
const IGNORED = {
  pi: words("registerShortcut registerMessageRenderer registerEntryRenderer"),
  ctx: [],
  "ctx.ui": words(`
    setStatus setWidget setTitle setHeader setFooter setTheme setEditorComponent setWorkingMessage
    setWorkingIndicator setHiddenThinkingLabel addAutocompleteProvider`),
};

function notHere(name: string): string {
  return `Brine does not have Pi's ${name}. docs/extensions.md lists what it has.`;
}

/** It can be imported and passed around. It throws when it is called, or looked into. */
export function lacking(name: string): unknown {
  function refuse(): never {
    throw new Error(notHere(name));
  }
  return new Proxy(refuse, { get: refuse });
}

export function withLacking<Api extends object>(
  api: Api,
  name: keyof typeof LACKING,
  warn: (text: string) => void,
): Api {
  return new Proxy(api, {
    get(target, key: string) {
      if (LACKING[name].includes(key)) return lacking(`${name}.${key}`);
      if (!IGNORED[name].some((each) => each === key)) return Reflect.get(target, key);
      return () => warn(`A call is ignored. ${notHere(`${name}.${key}`)}`);
    },
  });
}
