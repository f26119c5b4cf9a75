// Needs: api, postgres, telegram
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { hasPostgres, startCluster } from "../../postgres/test/cluster.ts";
import { machines, spoken } from "../../postgres/test/machines.ts";
import { fakeTranscriber } from "./fake-transcriber.ts";
import { ogg, SPOKEN } from "./voice-helpers.ts";

test.skipIf(!hasPostgres())(
  "the gateway transcribes a note, across a restart, and a worker answers it once (needs initdb)",
  { timeout: 60_000 },
  async () => {
    const [cluster, speech] = await Promise.all([startCluster(), fakeTranscriber()]);
    onTestFinished(() => cluster.remove());
    const transcription = { ...speech.settings, usd_per_minute: 60 };
    const { api, fake, start, ask } = await machines(await cluster.database(), { transcription });
    const [gateway] = await Promise.all([start("gateway"), start("worker")]);
    speech.script(heldReply());
    fake.hear({ voice: { ...fake.store(ogg()), duration: 3 } });
    await eventually(() => speech.requests).toHaveLength(1);
    gateway.host.emit("SIGTERM");
    await gateway.exit;

    await start("gateway");
    await eventually(() => fake.texts()).toEqual(["ok"]);
    expect(spoken(api)).toEqual([SPOKEN, "user: Buy dill."]);
    // Three seconds cost $3, and the request that was cut off is counted too.
    expect(await ask("/usage")).toMatch(/Today +3 calls.*\$6\.0.*Budget/s);
    expect([api.requests.length, speech.requests.length]).toEqual([1, 2]);
  },
);
