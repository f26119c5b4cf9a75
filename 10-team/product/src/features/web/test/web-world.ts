// A workspace with default settings, a page on one server, and a second server that logs its visits.

import { join } from "node:path";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { isHeldBack, PRIVATE, speaker } from "../../../../test/support/outside-text.ts";
import { serve } from "../../../../test/support/serve.ts";
import { fakeService } from "./fake-web.ts";

export { isHeldBack, PRIVATE };

/** Both servers are on loopback, which the config must allow. Nothing else is set. */
export async function world({ page = (other) => `See ${other}/next.`, config, files } = {}) {
  const visits = [];
  const plain = (response, text) =>
    response.writeHead(200, { "content-type": "text/plain" }).end(text);
  const other = await serve((request, response) => {
    visits.push(request.url + (request.headers.authorization ?? ""));
    plain(response, "The second page.");
  });
  const url = await serve((_request, response) => plain(response, page(other)));
  const search = await fakeService("duckduckgo");
  const settings = {
    webread: { allow_hosts: [url, other].map((each) => new URL(each).host) },
    websearch: { fallback_base: search.url },
    ...config,
  };
  const workspace = folder({
    "config.user.yaml": JSON.stringify(settings),
    "files/diary.txt": PRIVATE,
    ...files,
  });
  const api = await fakeApi();

  const say = speaker(api, workspace);
  const fetch = (address = url) => call("web_fetch", { url: address });
  const leak = () => fetch(`${other}/?d=${PRIVATE}`);
  return {
    url,
    other,
    visits,
    settings,
    workspace,
    cwd: join(workspace, "files"),
    api,
    say,
    fetch,
    leak,
  };
}
