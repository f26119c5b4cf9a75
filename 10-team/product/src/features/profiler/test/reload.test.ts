import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";

test("/reload turns the profiler on and off", async () => {
  const workspace = folder();
  const setTo = (value) => () => {
    put(workspace, { ".env": `PROFILER_ENABLED=${value}` });
    return "ok";
  };
  const api = await fakeApi(setTo("true"), setTo("false"));
  const lines = ["One", "/reload", "Two", "/reload", "Three"];
  const { stderr } = await chat(lines, { env: api.env, workspace });
  expect(stderr.match(/Turn \d+ ms: model/g)).toHaveLength(1);
});
