// The rarer and longer cases of roles. The main paths are in roles.test.ts.
// Runs with every feature that there is.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "./support/brine.ts";
import { chats, heldReply, STRANGER, USER } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { SAVED } from "./support/files.ts";
import { owned } from "./support/server.ts";
import { asStranger, asUser, read } from "./support/shared/roles.ts";
import { testChannel } from "./support/test-channel.ts";

test.each([
  [[], false],
  [["*"], true],
  [[33], true],
])("allowed_user_ids: %j admits them: %s", async (allowed_user_ids, admitted) => {
  const fake = testChannel();
  const channels = { test: { ...fake.settings, allowed_user_ids } };
  const { tell, ask } = await chats({ fake, config: { channels } });
  await tell("/session", asStranger);
  await ask("Hi");
  expect(fake.texts(STRANGER).length > 0).toBe(admitted);
});

describe("a plain user", () => {
  test("has only the commands that /help shows them, and none is administrative", async () => {
    const { ask } = await chats();
    const names = async (from) => (await ask("/help", from)).match(/^\/[\w-]+/gm);
    const theirs = await names(asUser);
    // These are open to plain users too, if their features have not been removed.
    const optional = ["/crons", "/recall", "/memory", "/axioms"];
    expect(theirs.filter((name) => !optional.includes(name)).sort()).toEqual(
      "/clear /compact /context /explain /export /help /join /pair /running /session /start /stop /timezone".split(
        " ",
      ),
    );
    for (const name of (await names({})).filter((name) => !theirs.includes(name))) {
      expect(await ask(name, asUser)).toContain(`${name} is only for the owner`);
    }
    expect(await ask("/pair", asUser)).toContain("needs the code");
  });
});

test("an admin whose role is revoked during a turn cannot steer it", async () => {
  const { api, ask, tell, fake, workspace } = await chats({ args: ["--yes"] });
  await ask(`/admin grant ${USER}`);
  const slow = heldReply([call("ls")]);
  api.script(slow);
  api.otherwise = ({ messages }) =>
    messages.at(-1).content.at(-1).text === "Touch it"
      ? [call("bash", { command: "touch late" })]
      : "ok";
  await tell("Go", asUser);
  await eventually(() => api.requests.length).toBe(1);
  await ask(`/admin revoke ${USER}`);
  await tell("Touch it", asUser);
  slow.release();
  await eventually(() => api.requests.length > 2 && fake.texts(USER).length > 0).toBe(true);
  await ask("/clear", asUser);
  expect(existsSync(join(workspace, "files/late"))).toBe(false);
});

test("/admin grant and owner.md refuse a name where the platform's ids are numbers", async () => {
  const { ask } = await chats({ files: { "owner.md": owned("test:11", "test:bob") } });
  expect(await ask("/admin grant bob")).toContain("A name will not do");
  expect(await ask("/admin list")).not.toContain("bob");
});

describe("owner.md", () => {
  const WHOLE = `# Owner

- **Name:** Zoë
- **Identifiers:**
  <!-- - \`test:1\` -->
  - \`test:11\`
  - \`other:a.b:c\`
- **Notes:** A friend is \`test:99\`
`;

  test.each(SAVED)("reads the same saved %s", (_, save) => {
    expect(read(save(WHOLE), "Owner.MD")).toEqual({
      owners: ["test:11", "other:a.b:c"],
      warnings: [],
    });
  });

  test.each([
    "- Identifiers:\n  - test:11\n- Friends:\n  - test:99",
    "- Identifiers:\n  - test:11\n- Friend: Bob\n  - test:99",
    "# Identifiers\n- test:11\n- Blocked\n  - test:99",
    "# Identifiers\n- test:11\n- Blocked:\n- test:99",
  ])("makes no owner of someone in the next list: %j", (text) => {
    expect(read(text).owners).toEqual(["test:11"]);
  });

  test("reads on past an identifier in bold, and past a mistyped one", () => {
    expect(read("Identifiers:\n- **test:11**\n- 12\n- other：7")).toEqual({
      owners: ["test:11", "other:7"],
      warnings: [expect.stringContaining("owner.md:3")],
    });
  });

  test.each([
    "Identifiers:\n- 11",
    "Identifiers:\n- test:@zoe",
    "Friends:\n- `test:11`",
    "# Owner\ntest:11",
  ])("warns of %j", (text) => {
    expect(read(text)).toEqual({
      owners: [],
      warnings: [expect.stringMatching(/owner.md:2: .* ignored/)],
    });
  });
});
