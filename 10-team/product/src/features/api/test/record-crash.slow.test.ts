import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { call, fakeApi, text } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { API_ENV, withClients } from "./http.ts";
import { reader, storedIn } from "./record.ts";

test("after kill -9, no call stays running, and a waiting message keeps its file", async () => {
  const api = await fakeApi([text("Sleeping."), call("bash", { command: "sleep 30" })], "Back.");
  const args = ["server", "--yes", "--cwd", folder()];
  const options = { workspace: folder(), args, env: { ...api.env, ...API_ENV } };
  const first = await withClients(spawnBrine(options));
  const page = await reader(first);
  await page.post("Sleep");
  await eventually(page.lines).toContain("call running: bash");
  const waiting = { id: "b", files: [{ name: "list.txt", data_base64: btoa("Dill") }] };
  await page.post("Read this", waiting);
  first.child.kill("SIGKILL");
  await first.exit;

  const second = await withClients(spawnBrine(options));
  const again = await reader(second, { from: page });
  await again.post("Read this", waiting);
  await eventually(again.lines).toEqual([
    "message taken: Sleep",
    "reply whole: Sleeping.",
    "call unknown: bash",
    "reply whole: Back.",
    "message taken: Read this",
    "reply whole: ok",
  ]);
  expect(api.said().join()).toContain("Dill");
  expect(await storedIn(second)).toEqual(again.items());
});
