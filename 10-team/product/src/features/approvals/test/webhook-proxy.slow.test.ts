import { expect } from "vitest";
import { far, testWithTls } from "../../../../test/support/behind-proxy.ts";
import { chats } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { fakeProxy } from "../../../../test/support/fake-proxy.ts";
import { serve } from "../../../../test/support/serve.ts";

testWithTls("the webhook is called through HTTPS_PROXY", async () => {
  const [proxy, paths] = [await fakeProxy(), new Set()];
  const listener = await serve((request, response) => {
    paths.add(request.url);
    response.writeHead(200).end();
  });
  const url = await far(`${listener}/hook`, "hook");
  const run = await chats({
    config: { approvals: { webhook: url } },
    env: { HTTPS_PROXY: proxy.url },
  });
  run.api.script([call("bash", { command: "touch a" })]);
  await run.tell("Go");
  await run.clock.eventually(() => [...paths]).toEqual(["/hook"]);
  expect(proxy.hosts).toContain("hook.far.test");
});
