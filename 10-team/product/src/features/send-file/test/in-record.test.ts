// Needs: api
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { apiServer } from "../../api/test/http.ts";
import { reader, storedIn } from "../../api/test/record.ts";

test("a file that was sent outlasts its original, its branch and its session", async () => {
  const cwd = folder({ "list.txt": "Dill" });
  const run = await apiServer({ args: ["--cwd", cwd] });
  const page = await reader(run);
  run.api.script([call("send_file", { path: "list.txt" })]);
  await page.say("Send it");
  const { session } = page.last().status;
  rmSync(join(cwd, "list.txt"));
  await page.say("/tree 1");
  expect((await run.http(`DELETE /sessions/${session}`)).status).toBe(204);
  run.clock.advance(30 * 24 * 3600_000);

  const items = await storedIn(run);
  expect(items).toMatchObject([{ kind: "file", file: { name: "list.txt", bytes: 4 } }]);
  expect((await run.http(`GET /chat/files/${items[0].file.id}`)).text).toBe("Dill");
});
