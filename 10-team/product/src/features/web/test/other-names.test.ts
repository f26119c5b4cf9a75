// A model may call these tools as it would call another agent's.
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { useTools } from "../../../../test/support/tools.ts";

test("a call of fetch_url with a prompt is a call of web_fetch", async () => {
  const url = "not an address";
  const { results } = await useTools([
    call("web_fetch", { url }),
    call("fetch_url", { url, prompt: "Sum it up." }),
  ]);
  expect(results[1].text).toBe(results[0].text);
});
