// A gateway and workers on one workspace and database, with the fake Telegram.
import { setTimeout } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { eventually, piped } from "../../../../test/support/brine.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { owned } from "../../../../test/support/server.ts";
import { API_ENV, withClients } from "../../api/test/http.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";

/** What a request holds, without the notes that say who sent each message. */
export const spoken = (api, index) => api.said(index).filter((line) => !line.includes("<sender"));

/** For `start`: a clock that runs twenty times too fast. */
export function fastClock() {
  const began = Date.now();
  return {
    now: () => new Date(began + (Date.now() - began) * 20),
    sleep: (milliseconds, signal) => setTimeout(milliseconds / 20, undefined, { signal }),
  };
}

/** On Telegram, 11 is the owner. `start` runs a server in this process, and `spawn` as a real one. */
export async function machines(url, { args = [], storage = {}, ...settings } = {}) {
  const [fake, api] = [await fakeTelegram(), await fakeApi()];
  const config = {
    ...settings,
    storage: { url, ...storage },
    channels: { telegram: fake.settings },
  };
  const files = { "config.user.yaml": JSON.stringify(config), "owner.md": owned("telegram:11") };
  const workspace = folder(files);
  const env = { ...api.env, ...API_ENV };
  const optionsFor = (role) => ({
    workspace,
    env,
    args: ["server", ...(role ? ["--role", role] : []), ...args],
  });

  async function serving(run, role) {
    await eventually(() => run.stderr).toContain("Serving");
    return role === "worker" ? run : await withClients(run);
  }

  const spawn = (role) => serving(spawnBrine(optionsFor(role)), role);

  function start(role, clock = {}) {
    const run = piped({ ...optionsFor(role), ...clock });
    onTestFinished(async () => {
      // The second signal cuts off any turn that is under way.
      for (const _ of [1, 2]) run.host.emit("SIGTERM");
      await run.exit;
    });
    return serving(run, role);
  }

  /** Sends a message as the owner, and waits until the gateway has acknowledged it. */
  async function tell(text) {
    fake.hear({ text });
    await eventually(fake.unacknowledged).toBe(0);
  }

  /** The same, and returns the next thing that is said. */
  async function ask(text) {
    const before = fake.texts().length;
    fake.hear({ text });
    await eventually(() => fake.texts().length).toBeGreaterThan(before);
    return fake.texts()[before];
  }
  return { fake, api, workspace, env, spawn, start, tell, ask };
}
