import { test } from "vitest";
import { eventually, KEYS, terminal } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { fillDisk, isStuck } from "../../../../test/support/full-disk.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { teamApi } from "./team.ts";

test("a teammate of a plain chat goes on too", async () => {
  const [reply, clock] = [heldReply("Lost."), manualClock()];
  const spawn = call("team_spawn", { name: "ann", prompt: "Begin." });
  const api = await teamApi({ lead: [[spawn], "Started."], ann: [reply, "Finished."] });
  const tty = await terminal({ ...api, ...clock });
  tty.press(`Go${KEYS.enter}`);
  await eventually(tty.screen).toContain("Started.");
  await eventually(() => api.requestsOf("ann")).toHaveLength(1);
  const disk = fillDisk();
  reply.release();
  await isStuck(tty.screen);
  disk.free();
  await clock.eventually(() => api.heard("lead")).toContain("Finished.");
});
