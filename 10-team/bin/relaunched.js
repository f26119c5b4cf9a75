// The process that relaunch.js starts. It acts as if it were the one that was started first.
import { SIGNALS } from "./relaunch.js";

// Ctrl-C signals both processes, and `kill` only the first. Brine must get either just once, since
// a second signal tells a server not to finish its work. So a signal that comes directly, this
// close to the report of one, is taken to be the same.
const MILLISECONDS_BEFORE = 1000;
const MILLISECONDS_AFTER = 100;
const heardAt = new Map();
const passedOn = new Set();

// Not a listener, which would stop the signal from ending the process.
const { emit } = process;
process.emit = (name, ...rest) => {
  if (SIGNALS.includes(name) && !passedOn.delete(name)) heardAt.set(name, performance.now());
  return emit.call(process, name, ...rest);
};

process.on("message", (signal) => {
  const since = performance.now() - MILLISECONDS_BEFORE;
  setTimeout(() => {
    const heard = heardAt.get(signal) > since;
    heardAt.delete(signal);
    if (heard) return;
    passedOn.add(signal);
    process.kill(process.pid, signal);
  }, MILLISECONDS_AFTER);
});
// The first process ends before this one only when it is killed outright.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.channel.unref();

await import("./brine.js");
