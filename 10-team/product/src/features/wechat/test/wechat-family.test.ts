import { expect, test } from "vitest";
import { familyContract } from "../../../../test/support/family-contract.ts";
import { contextTokens } from "../contexts.ts";
import { fakeWechat } from "./fake-wechat.ts";

familyContract(fakeWechat, { newcomer: "o3@im.wechat" });

test("a flood of strangers pushes out older strangers' tokens, and no member's", async () => {
  const { contextOf, saveContext } = contextTokens("bot", new Map());
  await saveContext("member", "as a stranger", false);
  await saveContext("member", "as a member", true);
  expect(await contextOf("member")).toBe("as a member");
  for (let user = 0; user <= 200; user++) await saveContext(`${user}`, `token ${user}`, false);
  const tokens = await Promise.all(["member", "0", "1"].map(contextOf));
  expect(tokens).toEqual(["as a member", undefined, "token 1"]);
});
