// The model gets what a person would see in a message, however Telegram splits or edits it.
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { clockedChats, spoken } from "../../../../test/support/shared/inbound.ts";
import { png } from "../../../../test/support/tools.ts";
import { readEdit, readMessage } from "../inbound.ts";
import { BOT, fakeTelegram } from "./fake-telegram.ts";

const onTelegram = () => clockedChats(fakeTelegram);
const forwardedBy = (name) => ({
  forward_origin: { type: "hidden_user", date: 1, sender_user_name: name },
});
const photo = (fake, side) => ({ photo: [fake.store(png(side, side))], media_group_id: "7" });
const imagesIn = (request) =>
  request.messages.at(-1).content.filter(({ type }) => type === "image");
const base = { message_id: 1, date: 1, from: { id: 11 }, chat: { id: 11, type: "private" } };
const read = (fields) => readMessage({ ...base, ...fields }, BOT)?.message;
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

test.each([
  ["a photo of an album", { photo: [file], media_group_id: "7" }, 1000, false],
  ["a forward", { text: "Dill", ...forwardedBy("Ann") }, 1000, false],
  ["a text at the limit", { text: "a".repeat(4096) }, 1000, true],
  ["a text just under the limit", { text: "a".repeat(4095) }, 1000, false],
  ["a text that the desktop app may have split", { text: "a".repeat(2100) }, 1000, false],
  ["a short text", { text: "a" }, undefined, false],
])("says whether more may follow %s", (_, fields, moreWithinMs, isCut) => {
  expect(read(fields)).toMatchObject({ moreWithinMs, isCut, sentAt: 1000 });
});

test("a forwarded command is only a quote", () => {
  const shared = [{ kind: "forward", from: "Ann", text: "/clear" }];
  expect(read({ text: "/clear", ...forwardedBy("Ann") })).toMatchObject({ text: "", shared });
});

test("an edit has a new version only if its content changed, and a moving location is no edit", () => {
  const edit = (fields) => readEdit({ ...base, edit_date: 2, ...fields }, BOT)?.message;
  const { id, version } = read({ text: "3 jars" });
  expect(edit({ text: "3 jars" })).toMatchObject({ id, version, editedAt: 2000 });
  expect(edit({ text: "30 jars" }).version).not.toBe(version);
  expect(edit({ location })).toBeUndefined();
});

test("in a group, the parts that do not mention the bot come too, and other talk does not", async () => {
  const first = await onTelegram();
  const { fake, api } = first;
  const group = { group: fake.group, mention: false };
  await first.tell("Private", { ...group, user: "22", ...forwardedBy("Bo") });
  await first.tell("", { ...group, ...photo(fake, 1) });
  const run = await first.restart();
  await run.tell("Compare", { ...group, ...photo(fake, 2), mention: true });
  await run.tell("", { ...group, ...photo(fake, 3) });
  await run.tell("Lunch, anyone?", group);
  await run.replies().toEqual(["ok"]);
  expect(imagesIn(api.requests[0])).toHaveLength(3);
  expect(api.said().join()).not.toMatch(/Private|Lunch/);
});

test("in a group, an edit may add the mention or remove it", async () => {
  const { api, fake, clock, tell, ask, replies } = await onTelegram();
  const { group } = fake;
  async function edit(text) {
    clock.advance(1000);
    fake.edit(fake.heard[0], { text });
    await eventually(fake.unacknowledged).toBe(0);
  }
  await tell("Order 3 jars", { group, mention: false });
  await edit("@brine_bot Order 3 jars");
  await replies().toEqual(["ok"]);
  await edit("Order 30 jars");
  await ask("Well?", { group });
  expect(spoken(api, 1).slice(-2)).toEqual(["user: Order 30 jars", "user: Well?"]);
});
