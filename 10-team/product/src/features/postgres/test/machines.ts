// A gateway and workers as real processes, on one workspace and database, with the fake Telegram.
import { eventually } from "../../../../test/support/brine.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { owned } from "../../../../test/support/server.ts";
import { API_ENV, withClients } from "../../api/test/http.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";

/** What a request holds, without the notes that say who sent each message. */
export const spoken = (api, index) => api.said(index).filter((line) => !line.includes("<sender"));

/** On Telegram, 11 is the owner. `start(role)` gives a process that is serving; the gateway has clients. */
export async function machines(url, { args = [], storage = {} } = {}) {
  const [fake, api] = [await fakeTelegram(), await fakeApi()];
  const config = { storage: { url, ...storage }, channels: { telegram: fake.settings } };
  const files = { "config.user.yaml": JSON.stringify(config), "owner.md": owned("telegram:11") };
  const workspace = folder(files);
  const env = { ...api.env, ...API_ENV };
  const spawn = (...words) => spawnBrine({ workspace, args: [...words, ...args], env });

  async function start(role) {
    const run = spawn("server", ...(role ? ["--role", role] : []));
    await eventually(() => run.stderr).toContain("Serving");
    return role === "worker" ? run : await withClients(run);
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
