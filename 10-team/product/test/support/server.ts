// Runs `brine server` in the test's process, on a clock that moves only when the test moves it.
import { onTestFinished } from "vitest";
import { eventually, piped } from "./brine.ts";
import { fakeApi } from "./fake-api.ts";
import { folder, put } from "./files.ts";

export function manualClock(time = new Date(2031, 0, 2, 12).getTime()) {
  const sleepers = new Set();
  const clock = {
    now: () => new Date(time),
    sleep: (milliseconds, signal) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const giveUp = () => sleepers.delete(sleeper) && reject(signal.reason);
        const wake = () => resolve(signal.removeEventListener("abort", giveUp));
        const sleeper = { until: time + milliseconds, wake };
        sleepers.add(sleeper);
        signal.addEventListener("abort", giveUp);
      }),
    /** Moves on in one jump, and wakes whatever is due. */
    advance(milliseconds) {
      time += milliseconds;
      for (const sleeper of sleepers) {
        if (sleeper.until <= time && sleepers.delete(sleeper)) sleeper.wake();
      }
    },
    /** Like `eventually`, and the clock moves on by `step` before each look. */
    eventually: (read, step = 1000) =>
      eventually(() => {
        clock.advance(step);
        return read();
      }),
  };
  return clock;
}

/** An owner.md with these identities in it. */
export const owned = (...identities) =>
  `- **Identifiers:**\n${identities.map((identity) => `  - \`${identity}\`\n`).join("")}`;

/**
 * `config` is an object for config.user.yaml. Give `workspace`, `api` and `clock` of an earlier run
 * to restart it. The log is in `stderr`.
 */
export async function server({ config, files = {}, args = [], env = {}, ...given } = {}) {
  const { workspace = folder(), api = await fakeApi(), clock = manualClock() } = given;
  put(workspace, config ? { "config.user.yaml": JSON.stringify(config), ...files } : files);
  const run = piped({
    ...clock,
    workspace,
    definitions: given.definitions,
    args: ["server", ...(given.retries ? [] : ["--no-retry"]), ...args],
    env: { ...api.env, ...env },
  });
  let ended = false;
  const exit = run.exit.finally(() => {
    ended = true;
  });

  /** Ends it at once: turns that are under way are cut off. */
  async function stop() {
    await clock
      .eventually(() => {
        run.host.emit("SIGTERM");
        return ended;
      }, 20)
      .toBe(true);
    return await exit;
  }
  onTestFinished(stop);
  await eventually(() => ended || run.stderr.includes("Serving")).toBe(true);
  return Object.assign(run, { api, clock, stop });
}
