// How the allowance of model calls for a message applies to reflection.

import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";

const limited = (calls) => ({ "config.user.yaml": `limits: { model_calls: ${calls} }` });

describe("one allowance covers a message and", () => {
  test("the reflections that the model asks for", async () => {
    const api = await fakeApi();
    api.otherwise = () => [call("reflect")];
    await chat([], { ...api, workspace: folder(limited(6)), args: ["-p", "Go"] });
    expect([api.requests.length, api.learning.length]).toEqual([3, 3]);
  });
});
