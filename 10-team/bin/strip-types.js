// Lets an installed Brine run its source. Node will not strip types under node_modules by itself.
import childProcess from "node:child_process";
import { readFileSync } from "node:fs";
import module from "node:module";

const PACKAGE = new URL("../", import.meta.url).href;

module.registerHooks({
  load(url, context, next) {
    if (!url.startsWith(PACKAGE) || !url.endsWith(".ts")) return next(url, context);
    const source = stripQuietly(readFileSync(new URL(url), "utf8"));
    return { source, format: "module", shortCircuit: true };
  },
});

// A source file that is forked as a child process needs this loader too.
const { fork } = childProcess;
childProcess.fork = (file, ...rest) => {
  if (!String(file).startsWith(PACKAGE)) return fork(file, ...rest);
  const [args, options] = Array.isArray(rest[0]) ? rest : [[], ...rest];
  const execArgv = [...(options?.execArgv ?? []), "--import", import.meta.url];
  return fork(file, args, { ...options, execArgv });
};
module.syncBuiltinESMExports();

/** Node warns that the function is experimental, which a user can do nothing about. */
function stripQuietly(source) {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return module.stripTypeScriptTypes(source);
  } finally {
    process.emitWarning = emitWarning;
  }
}
