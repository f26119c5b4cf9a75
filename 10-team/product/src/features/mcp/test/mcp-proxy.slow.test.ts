import { expect } from "vitest";
import { far, testWithTls } from "../../../../test/support/behind-proxy.ts";
import { chats } from "../../../../test/support/chats.ts";
import { fakeProxy } from "../../../../test/support/fake-proxy.ts";
import { serve } from "../../../../test/support/serve.ts";

testWithTls("an MCP server is reached through HTTPS_PROXY", async () => {
  const [proxy, paths] = [await fakeProxy(), new Set()];
  const listener = await serve((request, response) => {
    paths.add(request.url);
    response.writeHead(404).end();
  });
  const url = await far(`${listener}/mcp`, "mcp");
  const run = await chats({
    config: { mcp: { servers: { tracker: { url } } } },
    env: { HTTPS_PROXY: proxy.url },
  });
  await run.tell("Go");
  await run.clock.eventually(() => [...paths]).toEqual(["/mcp"]);
  expect(proxy.hosts).toContain("mcp.far.test");
});
