import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { apiServer } from "./http.ts";

test("a read-only command is answered while the source's turn runs", async () => {
  const { api, say, http } = await apiServer();
  const reply = heldReply("Done.");
  api.script(reply);
  const turn = say("Go");
  await eventually(() => api.requests).toHaveLength(1);

  const { body: status } = await say("/status", { agent_id: "pickle" });
  expect(status.content).toMatch(/Turn +running/);
  expect((await http("GET /chat?source=me")).body.busy).toBe(true);
  reply.release();
  expect((await turn).body).toMatchObject({ content: "Done.", session_id: status.session_id });
});

test("a running command's output is in no event but its result", async () => {
  const { api, say, connect } = await apiServer({ args: ["--yes"] });
  const watcher = await connect("/ws?subscribe=all");
  api.script([call("bash", { command: "echo $((6 * 7))-made; sleep 0.3" })]);
  await say("Go");
  await watcher.next("OutboundEvent");
  const holding = watcher.frames.filter((frame) => JSON.stringify(frame).includes("42-made"));
  expect(holding.map(({ type }) => type)).toEqual(["ToolResultEvent"]);
});
