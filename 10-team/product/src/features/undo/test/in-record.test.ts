// Needs: api
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { addDefinition } from "../../../../test/support/definitions.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { apiServer } from "../../api/test/http.ts";
import { reader } from "../../api/test/record.ts";

test("only the reply of the turn that /undo would reverse has the buttons", async () => {
  const run = await apiServer({ args: ["--yes", "--cwd", folder()] });
  const page = await reader(run);
  const write = (path) => [call("write", { path, content: "Dill" })];
  const marked = () => page.items().filter(({ changedFiles }) => changedFiles);
  const markedText = () => marked().map(({ text }) => text);
  run.api.script(write("a.txt"), "First", write("b.txt"), "Second", "Only talk");

  await page.say("One");
  const [first] = marked();
  expect(first.changedFiles.map(({ line }) => line)).toEqual(["/diff", "/undo"]);
  for (const words of ["Two", "Three"]) await page.say(words);
  expect(markedText()).toEqual(["Second"]);
  expect((await page.post("/undo", { reply: first.id })).status).toBe(409);

  await page.say("/undo", { reply: marked()[0].id });
  expect(markedText()).toEqual(["First"]);
  await page.say("/redo");
  expect(markedText()).toEqual(["Second"]);
});

test("a reply that an output hook has changed has them too", async () => {
  addDefinition({ start: () => ({ output: async ({ text }) => text.toUpperCase() }) });
  const run = await apiServer({ args: ["--yes", "--cwd", folder()] });
  const page = await reader(run);
  run.api.script([call("write", { path: "a.txt", content: "Dill" })], "Saved");
  await page.post("Save it");
  await eventually(page.lines).toContain("reply whole: SAVED");
  expect(page.find("reply").changedFiles).toHaveLength(2);
});
