// Discord's section as pickle-bot writes it.
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";

test.each(["channels", "messagebus"])(
  "a pickle-bot config with %s and an unused platform starts",
  async (section) => {
    const config = (discord) => `default_agent: pickle
llm: {provider: zai, model: zai/glm-4.7, api_key: some-key, api_base: "https://..."}
chat_max_history: 50
${section}:
  enabled: true
  discord: {enabled: ${discord}, bot_token: "", channel_id: "", allowed_user_ids: []}
`;
    const open = (discord) =>
      chat(["hi"], {
        args: ["--practice"],
        workspace: folder({ "config.user.yaml": config(discord) }),
      });
    expect(await open(false)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('"chat_max_history" is ignored'),
    });
    expect(await open(true)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("discord.bot_token is missing"),
    });
  },
);
