// The model gets what a person would see in a message, or its sender is told that it cannot be read.
// Needs: discord, telegram, wechat, wecom
import { describe, expect, test } from "vitest";
import { saidTo } from "../src/features/discord/inbound.ts";
import { parseMessage } from "../src/features/discord/message.ts";
import { fakeDiscord, snowflake } from "../src/features/discord/test/fake-discord.ts";
import { heardIn } from "../src/features/telegram/inbound.ts";
import { BOT, fakeTelegram } from "../src/features/telegram/test/fake-telegram.ts";
import { fakeWechat } from "../src/features/wechat/test/fake-wechat.ts";
import { fakeWecom } from "../src/features/wecom/test/fake-wecom.ts";
import { eventually } from "./support/brine.ts";
import { serveOn } from "./support/channel-contract.ts";
import { onTelegram } from "./support/shared/inbound.ts";

describe("Telegram", () => {
  const base = { message_id: 1, date: 1, from: { id: 11 }, chat: { id: 11, type: "private" } };
  const read = (fields) => heardIn({ ...base, ...fields }, BOT)?.message;
  const paragraph = (text) => ({ type: "paragraph", text });
  const file = { file_id: "f", file_unique_id: "u" };
  const location = { latitude: 1, longitude: 2 };
  const ann = { id: 5, first_name: "Ann" };

  test("a rich message reaches the model as Markdown", async () => {
    const { ask, api } = await onTelegram();
    const inner = { type: "list", items: [{ label: "•", blocks: [paragraph("fresh")] }] };
    const link = { type: "url", text: "this", url: "https://a.example" };
    const blocks = [
      { type: "heading", size: 2, text: ["Buy ", { type: "bold", text: link }] },
      {
        type: "list",
        items: [
          { label: "1.", blocks: [paragraph("dill"), inner] },
          { label: "2.", has_checkbox: true, is_checked: true, blocks: [paragraph("salt")] },
        ],
      },
      {
        type: "table",
        cells: [[{ text: "a|b", colspan: 2 }], [{ text: "c", rowspan: 2 }, {}], [{ text: "d" }]],
      },
      { type: "pre", language: "sh", text: "ls" },
    ];
    await ask("", { rich_message: { blocks } });
    expect(api.said().at(-1)).toBe(
      [
        "user: ## Buy [this](https://a.example)",
        "1. dill\n   - fresh\n2. [x] salt",
        "| a\\|b |  |\n| --- | --- |\n| c |  |\n|  | d |",
        "```sh\nls\n```",
      ].join("\n\n"),
    );
  });

  test.each([
    [
      {
        text: "🥒 see this, 3 4",
        entities: [
          { type: "code", offset: 7, length: 4 },
          { type: "text_link", offset: 3, length: 8, url: "https://a.example" },
          { type: "strikethrough", offset: 13, length: 1 },
        ],
      },
      { text: "🥒 [see `this`](https://a.example), ~~3~~ 4" },
    ],
    [{ text: "/help", entities: [{ type: "code", offset: 0, length: 5 }] }, { text: "/help" }],
    [
      { poll: { question: "Dill?", options: [{ text: "Yes", voter_count: 2 }, { text: "No" }] } },
      { text: "[A poll] Dill?\n- Yes (votes: 2)\n- No" },
    ],
    [
      { checklist: { title: "Shop", tasks: [{ text: "Dill", completion_date: 1 }] } },
      { text: "[A checklist] Shop\n- [x] Dill" },
    ],
    [{ dice: { emoji: "🎲", value: 4 } }, { text: "[A throw of 🎲: 4]" }],
    [{ live_photo: { ...file, photo: [file] } }, { files: [{ name: "photo.jpg" }] }],
    [
      { rich_message: { blocks: [{ type: "photo", photo: [file] }, { type: "hologram" }] } },
      { files: [{ name: "photo.jpg" }], unread: ["part of that message"] },
    ],
    [{ poll: { question: "No options" } }, { unread: ["that kind of message"] }],
    [
      { text: "Nice", reply_to_story: {} },
      { text: "Nice", unread: ["a story"] },
    ],
  ])("reads what the sender wrote: %j", (fields, expected) => {
    expect(read(fields)).toMatchObject(expected);
  });

  test.each([
    [
      { location, venue: { location, title: "Deli", address: "1 High St" } },
      { kind: "venue", text: "Deli\n1 High St\n1, 2" },
    ],
    [
      { contact: { first_name: "Ann", last_name: "Lee", phone_number: "+1" } },
      { kind: "contact", text: "Ann Lee\n+1" },
    ],
    [
      {
        forward_origin: { type: "channel", chat: { title: "News" }, author_signature: "Bo" },
        poll: { question: "Dill?", options: [] },
      },
      { kind: "forward", from: "News, Bo", text: "[A poll] Dill?" },
    ],
    [
      { text: "/clear", via_bot: { username: "wiki" } },
      { kind: "inline result", from: "@wiki", text: "/clear" },
    ],
    [
      {
        text: "",
        external_reply: { origin: { type: "user", sender_user: ann } },
        quote: { text: "Dill" },
      },
      { kind: "reply", from: "Ann", text: "Dill" },
    ],
    [
      { text: "", reply_to_message: { from: ann, rich_message: { blocks: [paragraph("Dill")] } } },
      { kind: "reply", from: "Ann", text: "Dill" },
    ],
    [
      { link_preview_options: { url: "https://a.example" } },
      { kind: "link preview", text: "https://a.example" },
    ],
  ])("keeps what others wrote out of the typed text: %j", (fields, shared) => {
    expect(read(fields)).toMatchObject({ text: "", shared: [shared] });
  });

  test("answers none of Telegram's own notices", () => {
    expect(read({ pinned_message: { text: "Dill" } })).toBeUndefined();
  });

  test("a venue is outside text, and the sender is told of a voice message", async () => {
    const { ask, tell, fake, replies } = await onTelegram();
    await ask("", { location, venue: { location, title: "Deli", address: "" } });
    expect(await ask("/outside")).toContain("a quoted or forwarded message");
    await tell("", { voice: fake.store(Buffer.alloc(20)) });
    await replies().toContainEqual(expect.stringMatching(/^voice.ogg was saved, but not read/));
  });
});

describe("Discord", () => {
  const author = { id: snowflake(11), username: "ann" };
  const base = { id: snowflake(99), channel_id: "5", type: 0, author };
  const nameFor = (id) => ({ 7: "jars", 8: "cooks" })[id];
  const read = (fields) => saidTo({ id: "1" }, parseMessage({ ...base, ...fields }), nameFor).said;
  const embed = {
    title: "Dill",
    fields: [{ name: "Price", value: "3" }],
    footer: { text: "Shop" },
  };
  const components = [{ type: 17, components: [{ type: 10, content: "Sold out" }] }];
  const poll = { question: { text: "Dill?" }, answers: [{ poll_media: { text: "Yes" } }] };

  test.each([
    [
      { content: "<#7> <@&8> <a:wave:9> <t:60:R> <#6>" },
      { text: "#jars @cooks :wave: 1970-01-01T00:01:00Z <#6>" },
    ],
    [{ poll }, { text: "[A poll] Dill?\n- Yes" }],
    [
      { content: "See", embeds: [embed] },
      { text: "See", shared: [{ kind: "embed", text: "Dill\nPrice: 3\nShop" }] },
    ],
    [
      { message_snapshots: [{ message: { components } }] },
      { text: "", shared: [{ kind: "forward", text: "[components]\nSold out" }] },
    ],
    [
      { content: "Vote?", type: 19, referenced_message: { author, poll } },
      { text: "Vote?", shared: [{ kind: "reply", from: "ann", text: "[A poll] Dill?\n- Yes" }] },
    ],
    [{ activity: { type: 3 } }, { unread: ["an invitation to an activity"] }],
  ])("reads %j", (fields, expected) => {
    expect(read(fields)).toMatchObject(expected);
  });
});

test.each([
  ["Telegram", fakeTelegram, [{ story: { id: 1 } }, { hologram: {} }]],
  ["Discord", fakeDiscord, [{ shared_client_theme: {} }, { attachments: [{ id: "1" }] }]],
  ["WeChat", fakeWechat, [{ items: [{ type: 3, voice_item: {} }] }, { items: [{ type: 99 }] }]],
  ["WeCom", fakeWecom, [{ voice: { content: "" } }, { msgtype: "image", image: 7 }]],
])(
  "on %s, a sender is told what cannot be read, and a stranger is not",
  async (_, make, messages) => {
    const fake = await make();
    const run = await serveOn(fake);
    fake.hear({ ...messages[0], user: "333" });
    await eventually(() => run.stderr).toContain("who is not admitted");
    for (const message of messages) fake.hear(message);
    await run.clock
      .eventually(() => fake.sent.map(({ text }) => text), 500)
      .toEqual([
        expect.stringMatching(/^Brine cannot read a (story|theme|voice message)/),
        expect.stringMatching(/^Brine cannot read that kind of message/),
      ]);
    expect(run.api.requests).toEqual([]);
  },
);
