// Needs: api

import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { apiServer } from "../../api/test/http.ts";

test("a file that was sent while nobody was listening comes with the next reply", async () => {
  const run = await apiServer();
  const held = heldReply([call("send_file", { path: "notes.txt" })]);
  run.api.script(held, "Sent.");
  const client = await run.connect();
  client.send({ source: "me", content: "Go" });
  await client.next("InboundEvent");
  client.socket.close();
  await eventually(() => client.socket.readyState).toBe(client.socket.CLOSED);
  held.release();
  await eventually(() => run.stderr).toContain("is kept until");
  await eventually(async () => (await run.http("GET /chat?source=me")).body.busy).toBe(false);

  const { content, others } = (await run.say("Well?")).body;
  expect([...others.map((event) => event.file?.name ?? event.content), content]).toEqual([
    "notes.txt",
    "Sent.",
    "ok",
  ]);
});

test("drops a client that does not read, and the others are not held up", async () => {
  const run = await apiServer({ files: { "files/big.bin": Buffer.alloc(6_000_000, 1) } });
  const stalled = await run.connect("/ws?subscribe=all");
  stalled.socket.pause();
  run.api.script(Array.from({ length: 4 }, () => call("send_file", { path: "big.bin" })));
  expect((await run.say("Go")).body.others).toHaveLength(4);
  stalled.socket.resume();
  await eventually(() => stalled.socket.readyState).toBe(stalled.socket.CLOSED);
  expect(stalled.all("FileEvent").length).toBeLessThan(4);
});
