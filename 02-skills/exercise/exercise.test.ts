import { expect, test } from "vitest";
import { chat } from "../test/support/brine.ts";
import { fakeApi } from "../test/support/fake-api.ts";
import { folder } from "../test/support/files.ts";

async function promptWith(files) {
  const api = await fakeApi();
  await chat(["hi"], { ...api, workspace: folder(files) });
  return api.system();
}

test("USER.md joins the system prompt, even as Windows saves it", async () => {
  const saved = Buffer.from("\ufeffI like teal.\r\n", "utf16le");
  expect(await promptWith({ "USER.md": saved })).toMatch(/## About the user\s+I like teal\./);
});

test("with no USER.md, there is no heading", async () => {
  expect(await promptWith({})).not.toContain("About the user");
});
