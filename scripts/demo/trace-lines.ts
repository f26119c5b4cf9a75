// Watches which lines of some modules run, through V8's debugger. Each statement gets a breakpoint
// whose condition reports it and is false, so nothing pauses. Coverage counters would not do: they
// cannot say for which of several conversations a line ran.
import { type Debugger, Session } from "node:inspector/promises";

type OnLine = (name: string, line: number, values: unknown[]) => void;

/** `modules` maps a name to a URL. `onLine` gets the value of each of `variables` that is in scope. */
export async function traceLines(
  modules: Record<string, string>,
  variables: string[],
  onLine: OnLine,
): Promise<void> {
  for (const url of Object.values(modules)) await import(url);
  const inspector = new Session();
  inspector.connect();
  const scriptIds = new Map<string, string>();
  inspector.on("Debugger.scriptParsed", ({ params }) => scriptIds.set(params.url, params.scriptId));
  await inspector.post("Debugger.enable");

  function tracedLine(name: string, line: number, getters: (() => unknown)[]): false {
    onLine(name, line, getters.map(valueInScope));
    return false;
  }
  Object.assign(globalThis, { tracedLine });

  const getters = variables.map((variable) => `() => ${variable}`);
  for (const [name, url] of Object.entries(modules)) {
    const start = { scriptId: scriptIds.get(url) ?? "", lineNumber: 0 };
    const found: unknown = await inspector.post("Debugger.getPossibleBreakpoints", { start });
    const { locations } = found as Debugger.GetPossibleBreakpointsReturnType;
    for (const { type, ...location } of locations) {
      if (type === "return") continue; // It may be only a closing brace.
      const condition = `tracedLine(${JSON.stringify(name)}, ${location.lineNumber + 1}, [${getters}])`;
      await inspector.post("Debugger.setBreakpoint", { location, condition });
    }
  }
}

function valueInScope(get: () => unknown): unknown {
  try {
    return get();
  } catch {
    return undefined;
  }
}
