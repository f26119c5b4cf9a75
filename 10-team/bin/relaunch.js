// If this Node is too old, runs Brine on the Node that was installed with it, and forwards signals.
import { fork } from "node:child_process";
import { createRequire } from "node:module";

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

export function relaunch(words = process.argv.slice(2)) {
  const execPath = packagedNode();
  if (!execPath) return refuse("none was installed with it");

  const script = new URL("./relaunched.js", import.meta.url);
  const child = fork(script, words, { execPath, stdio: "inherit" });
  // As a message, since only the child can tell whether the signal has reached it too.
  const report = (signal) => child.send(signal, () => {});
  for (const signal of SIGNALS) process.on(signal, report);

  // To restart, the child sends the arguments for its next run.
  let again;
  child.on("message", (message) => {
    again = message.restart;
  });

  child.on("error", (error) => refuse(`the one installed with it did not start (${error.code})`));
  child.on("close", (code, fatalSignal) => {
    process.exitCode = code ?? 1;
    for (const signal of SIGNALS) process.off(signal, report);
    if (fatalSignal) process.kill(process.pid, fatalSignal);
    else if (again) relaunch(again);
  });
}

function packagedNode() {
  const { platform, arch } = process;
  const system = platform === "win32" ? "win" : platform;
  const name = `${system}-${arch}`.replace("darwin-arm64", "bin-darwin-arm64");
  const program = platform === "win32" ? "node.exe" : "node";
  try {
    return createRequire(import.meta.url).resolve(`node-${name}/bin/${program}`);
  } catch {
    return undefined;
  }
}

function refuse(reason) {
  console.error(
    `Node 24.15 or newer is needed. This is ${process.version}, and ${reason}. Install a newer Node.`,
  );
  process.exitCode = 1;
}
