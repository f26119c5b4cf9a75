// The packages that an extension may import without having installed them.
import { createRequire } from "node:module";
import { join } from "node:path";
import { defineTool } from "../../compat/pi-tools.ts";
import { PACKAGE_FOLDER } from "../../lib/installation.ts";
import { unsupported } from "./unsupported.ts";

const PI_PACKAGE = /^@(earendil-works|mariozechner)\/pi-(coding-agent|agent-core|ai|tui)$/;
const LIBRARY = /^(@sinclair\/)?(typebox(\/[a-z]+)?|zod(\/v4)?)$/;

/** The modules, by name. A library is not loaded until an extension imports it. */
export function providedModules(): Record<string, unknown> {
  const require = createRequire(import.meta.url);
  const ownName: string = require(join(PACKAGE_FOLDER, "package.json")).name;
  const helpers = {
    defineTool,
    CONFIG_DIR_NAME: ".brine",
    isToolCallEventType: (name: string, event: { toolName: string }) => event.toolName === name,
    StringEnum: (values: string[], more?: object) => ({ type: "string", enum: values, ...more }),
    get Type() {
      return require("typebox").Type;
    },
  };

  function helpersAs(name: string): object {
    const module = new Proxy(helpers, {
      get(target, key): unknown {
        if (key === "default") return module;
        const isProbe = typeof key === "symbol" || key === "then" || key === "__esModule";
        if (key in target || isProbe) return Reflect.get(target, key);
        return unsupported(`${key}, of ${name}`);
      },
    });
    return module;
  }

  const isHelpers = (name: string) => name === ownName || PI_PACKAGE.test(name);
  return new Proxy(
    {},
    {
      has: (_target, name: string) => isHelpers(name) || LIBRARY.test(name),
      get: (_target, name: string) =>
        isHelpers(name) ? helpersAs(name) : require(name.replace("@sinclair/", "")),
    },
  );
}
