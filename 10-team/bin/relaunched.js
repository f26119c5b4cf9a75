// The child that relaunch.js starts. It receives the signals that are sent to its parent.
import { SIGNALS } from "./relaunch.js";

// Ctrl-C signals both processes, and `kill` only the parent. Brine must get each signal once, since
// a second one makes a server quit without finishing its work. So a direct signal within this
// window of the parent's report counts as the same signal.
const MILLISECONDS_BEFORE = 1000;
const MILLISECONDS_AFTER = 100;
const receivedAt = new Map();
const forwarded = new Set();

// Not a listener, which would stop the signal from ending the process.
const { emit } = process;
process.emit = (name, ...rest) => {
  if (SIGNALS.includes(name) && !forwarded.delete(name)) receivedAt.set(name, performance.now());
  return emit.call(process, name, ...rest);
};

process.on("message", (signal) => {
  const since = performance.now() - MILLISECONDS_BEFORE;
  setTimeout(() => {
    const received = receivedAt.get(signal) > since;
    receivedAt.delete(signal);
    if (received) return;
    forwarded.add(signal);
    process.kill(process.pid, signal);
  }, MILLISECONDS_AFTER);
});
// The parent ends first only if it was killed with SIGKILL.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.channel.unref();

await import("./brine.js");
