// Needs: api

import { expect, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { call, KEY } from "../../../../test/support/fake-api.ts";
import { apiServer, TOKEN } from "../../api/test/http.ts";
import { callRoutes } from "../../api/test/route-contract.ts";

test("Pickle's routes file, list, answer and stream a request, with Pickle's errors", async () => {
  const run = await apiServer();
  const pickle = (line, body) =>
    run.http(line.replace(" ", " /api/v1"), body, { authorization: null, "x-pickle-token": TOKEN });
  const attachments = [{ filename: "a.html", data_base64: btoa("<script>") }];
  const { status, body: request } = await pickle("POST /requests", {
    title: "Deploy?",
    attachments,
  });
  const stream = await run.connect(`/api/v1/stream?token=${TOKEN}`, {});
  expect([status, (await pickle("GET /inbox")).body.requests]).toMatchObject([
    201,
    [{ id: request.id, state: "pending" }],
  ]);
  const file = await pickle(
    `GET /requests/${request.id}/attachments/${request.attachments[0].filename}`,
  );
  expect([file.text, file.headers.get("content-type")]).toEqual([
    "<script>",
    "application/octet-stream",
  ]);

  const answer = (decision) =>
    pickle(`POST /requests/${request.id}/responses`, { responder: "me", payload: { decision } });
  expect(await answer("maybe")).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining("decision") },
  });
  expect(await pickle("POST /requests", {})).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining("title") },
  });
  expect((await answer("approve")).body.response).toMatchObject({
    responder: "me",
    payload: { decision: "approve" },
  });
  const statuses = [
    await answer("reject"),
    await pickle("GET /requests/nothing"),
    await pickle("GET /inbox?collection=x"),
  ];
  expect(statuses.map(({ status }) => status)).toEqual([409, 404, 404]);
  await run.clock
    .eventually(() => stream.frames.map(({ type }) => type).join())
    .toBe("stream.ready,request.created,request.answered");
  expect((await pickle("GET /events?after=1")).body.events).toEqual(stream.all("request.answered"));
  expect((await pickle("GET /types/pickle_request")).body.name).toBe("pickle_request");
});

test("a new token closes the stream, and `approvals token` prints the token", async () => {
  const run = await apiServer({ env: { BRINE_API_TOKEN: "" } });
  const token = async (...args) =>
    (await chat([], { workspace: run.workspace, args: ["token", ...args] })).stdout.trim();
  const client = await run.connect(`/api/v1/stream?token=${await token()}`, {});
  await client.next("stream.ready");
  const { stdout } = await chat([], { workspace: run.workspace, args: ["approvals", "token"] });
  expect(stdout.trim()).toBe(await token());
  const authorization = `Bearer ${await token("--new")}`;
  await run.http("POST /api/v1/requests", { title: "New", kind: "message" }, { authorization });
  await run.clock.eventually(() => client.socket.readyState).toBe(client.socket.CLOSED);
  expect(client.frames).toHaveLength(1);
});

test("no route gives away a key, even in an attachment, nor the webhook's address", async () => {
  const run = await apiServer({
    config: { approvals: { webhook: "http://127.0.0.1:1/Private-topic-9" } },
  });
  const attachments = [
    { filename: "a.txt", data_base64: Buffer.from(`é ${KEY}`).toString("base64") },
  ];
  const request = { title: KEY, kind: "message", attachments };
  const { id } = (await run.http("POST /api/v1/requests", request)).body;
  await run.http(`POST /api/v1/requests/${id}/responses`, { payload: {} });
  expect((await run.http(`GET /api/v1/requests/${id}/attachments/1-a.txt`)).text).toBe(
    "é [secret]",
  );

  const { routes, replies } = await callRoutes(run, / \/(api\/v1|config)/, () => id);
  expect(routes).toContain("GET /api/v1/stream");
  expect(replies).toContain("[secret]");
  expect([replies.includes(KEY), replies.includes("Private-topic")]).toEqual([false, false]);
});

test("POST /chat brings the request's buttons, and later the reply that followed the answer", async () => {
  const run = await apiServer();
  expect((await run.say("/approvals")).body).toMatchObject({ session_id: null, agent_id: null });
  run.api.script([call("bash", { command: "echo hi" })], "Done.");
  const [notice] = (await run.say("Go")).body.others;
  const [{ id }] = (await run.http("GET /api/v1/inbox")).body.requests;
  expect(notice.buttons[0]).toEqual({ label: "Approve", line: `/approve ${id}` });
  await run.http(`POST /api/v1/requests/${id}/responses`, { payload: { decision: "approve" } });
  await eventually(() => run.stderr).toContain("is kept until");
  expect((await run.say("Well?")).body).toMatchObject({
    content: "ok",
    others: [{ content: "Done." }],
  });
});
