// The release of held replies, on a store with no server.
import { expect, onTestFinished, test, vi } from "vitest";
import { sqliteStore } from "../src/base/store/index.ts";
import { laneOf } from "../src/core/outbox.ts";
import { createDelivery } from "../src/server/delivery.ts";
import { manualClock } from "./support/server.ts";

// On Postgres, a second save can come after the reply has been taken, and have it sent again.
test("two releases at once make a held reply ready only once", async () => {
  const clock = manualClock();
  const store = await sqliteStore(undefined, clock);
  onTestFinished(store.close);
  const outbox = store.queue("outbox");
  const to = { platform: "test", chat: "1" };
  const trouble = { reason: "The chat must write first.", since: 0, tries: 1, held: true };
  await outbox.add({ id: "reply", lane: laneOf(to), data: { to, text: "Dill", trouble } });

  const save = vi.spyOn(outbox, "save");
  const { release } = createDelivery({ ...clock, store, outbox });
  await Promise.all([release(to), release(to)]);
  expect(save).toHaveBeenCalledOnce();
});
