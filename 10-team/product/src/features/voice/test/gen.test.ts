// Needs: telegram
import { DatabaseSync } from "node:sqlite";
import { test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { FIXTURES } from "../../../../test/support/files.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";
import { ogg, voiceChats } from "./voice-helpers.ts";
test("gen", async () => {
  const run = await voiceChats({ makeFake: fakeTelegram });
  run.speech.script(() => new Promise(() => {}));
  await run.tell("", { user: "22", voice: { ...run.fake.store(ogg()), duration: 3 } });
  await eventually(() => run.speech.requests).toHaveLength(1);
  await run.stop();
  const db = new DatabaseSync(run.workspace + "/.state/server.db");
  db.exec(`VACUUM INTO '${FIXTURES}/server-v1-voice.db'`);
});
