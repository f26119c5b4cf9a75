// Queues a message for a chat, from any process. Only a server can reach the outbox, so a plain chat
// leaves the message in a folder of the workspace, from which the server collects it.

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Place } from "../../../../src/core/sender.ts";
import { type Content, laneOf, post } from "../../core/outbox.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { readJsonFile } from "../../lib/json-file.ts";
import { COMMAND, NAME } from "../../lib/name.ts";
import type { App } from "../app.ts";
import { type SentNote, sentNotes } from "../channels/sent-notes.ts";
import { platformSettingsOf } from "../channels/settings.ts";

const VERSION = 1;

interface Letter {
  to: Place;
  content: Content;
  /** For the session of the chat that gets it. */
  note?: SentNote;
}

export function isOn(app: App, platform: string): boolean {
  return app.config.channels.enabled && Boolean(platformSettingsOf(app, platform)?.enabled);
}

export type Courier = ReturnType<typeof createCourier>;

export function createCourier(app: App) {
  const { options, outbox, limits, storage } = app;
  const folder = join(app.workspace, ".state", "outgoing");
  const notes = sentNotes(app.store);

  /** Throws if the message cannot be queued. Returns why that chat's messages are waiting, if they are. */
  async function send(letter: Letter): Promise<string | undefined> {
    const { platform } = letter.to;
    if (!isOn(app, platform)) throw new Error(`The channel ${platform} is turned off.`);
    // Ids sort by time, so messages keep their order in the folder.
    const id = `${Date.now()}-${process.hrtime.bigint()}-${randomUUID()}`;
    if (options.command === "server") {
      await enqueue(letter, id, limits.waiting_messages);
      const [first] = await outbox.unfinished(laneOf(letter.to));
      return first?.data.trouble?.reason;
    }
    if (!(await storage.serverRuns()))
      throw new Error(`No server is running. Start \`${COMMAND} server\`.`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    replaceFile(join(folder, `${id}.json`), JSON.stringify({ version: VERSION, ...letter }), 0o600);
    return undefined;
  }

  async function enqueue({ to, content, note }: Letter, id: string, most?: number): Promise<void> {
    if ((await post(outbox, to, content, { id, most })) === "full") {
      throw new Error("Too many messages are waiting to go to that chat.");
    }
    if (note) await notes.add(to, note, id);
  }

  /** A file's name is its message's id, so a crash before it is deleted sends nothing twice. */
  async function collect(): Promise<void> {
    const names = existsSync(folder) ? readdirSync(folder).sort() : [];
    for (const name of names.filter((each) => each.endsWith(".json"))) {
      const file = join(folder, name);
      const letter: Letter & { version?: number } = Object(readJsonFile(file));
      if (letter.version !== VERSION) {
        app.warn(`${file} is not sent: it is damaged, or is from a newer ${NAME}.`);
        continue;
      }
      await enqueue(letter, name);
      rmSync(file);
    }
  }

  return { send, collect };
}
