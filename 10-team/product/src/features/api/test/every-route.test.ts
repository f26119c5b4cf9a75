// Runs with every feature that there is.

import { expect, test } from "vitest";
import { KEY } from "../../../../test/support/fake-api.ts";
import { apiServer, TOKEN } from "./http.ts";
import { callRoutes } from "./route-contract.ts";

test("every route in the OpenAPI document needs the token, and none gives a key away", async () => {
  const secrets = [KEY, TOKEN, "Own-key-of-the-agent-1"];
  const files = {
    "agents/a/AGENT.md": `---\nname: \${ANTHROPIC_API_KEY}\nllm:\n  api_key: ${secrets[2]}\n---\n${KEY}`,
    "skills/a/SKILL.md": `---\ndescription: x\n---\n${KEY} ${TOKEN}\n`,
  };
  const run = await apiServer({ files, config: { llm: { api_key: KEY } } });
  run.api.script(`It is ${KEY}`);
  const chatted = await run.say("What is the key?");

  const idFor = (route) => (route.includes("/sessions") ? chatted.body.session_id : "a");
  const { routes, replies } = await callRoutes(run, /./, idFor);
  expect(routes).toEqual(expect.arrayContaining(["GET /ws", "PUT /agents/{id}", "GET /metrics"]));
  expect(replies.match(/\[secret\]/g).length).toBeGreaterThan(5);
  expect(secrets.filter((secret) => (chatted.text + replies).includes(secret))).toEqual([]);
  const inQuery = await run.http(`GET /agents?token=${TOKEN}`, undefined, { authorization: null });
  expect(inQuery.status).toBe(401);
});
