// Discord on loopback, for the real discord.js to talk to. A test fails if it refuses a message.
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { rateLimits } from "../../../../test/support/rate-limits.ts";
import { serve } from "../../../../test/support/serve.ts";
import { buttonRefusal, fakeButtons } from "./fake-discord-buttons.ts";
import { fakeGateway } from "./fake-discord-gateway.ts";

/** Ids are too long for a number, and the library tells rate limits apart only if they are. */
export const snowflake = (number) => String(1_200_000_000_000_000_000n + BigInt(number));
const TOKEN = "test.token.0123456789";
export const BOT = { id: snowflake(1), username: "brine", discriminator: "0", bot: true };
export const [ROLE, GENERAL, RANDOM, THREAD, OLD_THREAD] = [2, 3, 4, 5, 6].map(snowflake);
const GUILD = snowflake(7);
const threadOf = (id) => ({ id, type: 11, name: "thread", guild_id: GUILD, parent_id: GENERAL });

function channelOf(id) {
  if (id === THREAD || id === OLD_THREAD) return threadOf(id);
  return id < GUILD ? { id, type: 0, name: "channel", guild_id: GUILD } : { id, type: 1 };
}

const SILENT = 1 << 12;
const LIMITS = [
  { calls: 5, seconds: 5, key: (chat) => chat },
  { calls: 50, seconds: 1, key: () => "bot" },
];
const pingsIn = ({ content = "", allowed_mentions: allowed }) =>
  /@everyone|@here|<@/.test(content) && (!allowed || allowed.parse?.length > 0);

const FAILURES = {
  busy: { status: 502, message: "Bad Gateway" },
  forbidden: { status: 403, code: 50013, message: "Missing Permissions" },
  gone: { status: 404, code: 10003, message: "Unknown Channel" },
  limited: { status: 429, retry_after: 120, message: "You are being rate limited." },
};

/**
 * It has what `channel-contract.ts` asks of a fake, and a `gateway`. `failReads` is like `failSends`,
 * and the failure "unconfirmed" takes a message but loses the answer. `press`, `answered` and
 * `tooLate`, `heard` and `edit` record presses and messages, and edit one. With `now`, ids hold the time, as Discord's do.
 */
export async function fakeDiscord({ now, limitsBy } = {}) {
  const withLast = (channel) => ({
    ...channel,
    last_message_id: history.findLast(({ channel_id }) => channel_id === channel.id)?.id ?? null,
  });
  const newId = () =>
    now
      ? String((BigInt(now().getTime() - Date.UTC(2015, 0)) << 22n) + BigInt(++numbered))
      : snowflake(++numbered);
  const gateway = await fakeGateway({
    token: TOKEN,
    bot: BOT,
    guild: () => ({
      id: GUILD,
      name: "Guild",
      channels: [GENERAL, RANDOM].map((id) => withLast({ id, type: 0, name: "channel" })),
      roles: [{ id: ROLE, name: "brine", permissions: "0", tags: { bot_id: BOT.id } }],
      threads: [withLast(threadOf(THREAD))],
    }),
  });
  let numbered = 1000;
  const history = [];
  const files = new Map();
  const nonces = new Map();
  const failing = { GET: new Map(), POST: new Map(), PATCH: new Map() };
  const byId = new Map();
  const refusals = [];
  const buttons = fakeButtons({ gateway, bot: BOT, newId: () => snowflake(++numbered), channelOf });
  const fake = {
    name: "discord",
    users: [11, 22].map(snowflake),
    group: GENERAL,
    gateway,
    sent: [],
    live: [],
    frames: [],
    pinged: [],
    limits: rateLimits(limitsBy, LIMITS),
    deleteLive: () => fake.live.splice(0),
    heard: [],
    /** The users with whom the bot has asked for a direct chat. */
    opened: [],
    typing: [],
    /** The texts, sent or edited, in which Discord would fetch an address for an embed. */
    fetched: [],
    answered: buttons.answered,
    tooLate: buttons.tooLate,
    press: (label, how) => buttons.press(label, { user: fake.users[0], ...how }),
    chatOf: (user) => String(BigInt(user) + 100n),
    connected: gateway.connected,
    dropConnection: () => gateway.close(),
    failSends: (chat, how) => failing.POST.set(chat, how),
    failReads: (chat, how) => failing.GET.set(chat, how),

    edit(message, changes) {
      const edited_timestamp = (now?.() ?? new Date()).toISOString();
      Object.assign(message, { edited_timestamp, ...changes });
      const where = message.channel_id < GUILD && { guild_id: GUILD };
      gateway.dispatch("MESSAGE_UPDATE", { ...message, ...where });
    },

    hear({ user = fake.users[0], text = "", group, mention, quote, file, ...more }) {
      const attachments = file ? [attach(file)] : [];
      return publish(group ?? fake.chatOf(user), {
        author: { id: user, username: "person", discriminator: "0" },
        content: mention ? `<@${BOT.id}> ${text}` : text,
        mentions: mention ? [BOT] : [],
        attachments,
        ...(more.message_snapshots && { message_reference: { type: 1, channel_id: RANDOM } }),
        ...(quote && { type: 19, referenced_message: { author: BOT, content: quote } }),
        ...more,
      });
    },
  };

  function attach({ name, bytes }) {
    const id = snowflake(++numbered);
    files.set(`/attachments/${id}`, bytes);
    return { id, filename: name, size: bytes.length, url: `${url}/attachments/${id}` };
  }

  function publish(channel_id, fields) {
    const message = { id: newId(), channel_id, type: 0, edited_timestamp: null, ...fields };
    history.push(message);
    if (fields.author !== BOT) fake.heard.push(message);
    // Only the gateway says which server a message is in.
    const where = channel_id < GUILD ? { guild_id: GUILD } : { channel_type: 1 };
    const deliver = () => gateway.dispatch("MESSAGE_CREATE", { ...message, ...where });
    deliver();
    return deliver;
  }

  function create(chat, { file, ...body }) {
    const { content: text = "", nonce } = body;
    const refusal =
      (text.length > 2000 && "Must be 2000 or fewer in length.") ||
      (!file && text.trim() === "" && "Cannot send an empty message") ||
      buttonRefusal(body.components) ||
      (nonce?.length > 25 && "Must be 25 or fewer characters long.");
    if (refusal) {
      refusals.push(refusal);
      throw { status: 400, code: 50035, message: refusal };
    }
    if (body.enforce_nonce && nonces.has(nonce)) return nonces.get(nonce);
    const pings = pingsIn(body);
    const embeds = /https?:/.test(text) && !(body.flags & 4);
    const entry = file ? { chat, file } : { chat, text, pings, embeds };
    (body.flags & SILENT ? fake.live : fake.sent).push(entry);
    if (body.flags & SILENT) fake.frames.push(text);
    if (pings) fake.pinged.push(text);
    publish(chat, { author: BOT, content: text, components: body.components });
    if (body.components) fake.sent.at(-1).buttons = buttons.show(history.at(-1));
    if (embeds) fake.fetched.push(text);
    byId.set(`${chat}/messages/${history.at(-1).id}`, entry);
    nonces.set(nonce, history.at(-1));
    return history.at(-1);
  }

  function find(path) {
    const entry = byId.get(path);
    if ([...fake.sent, ...fake.live].includes(entry)) return entry;
    // The person may have deleted it, but a bot has no excuse for an id that never was.
    if (!entry) refusals.push(`No message ${path}`);
    throw { status: 404, code: 10008, message: "Unknown Message" };
  }

  function remove(path) {
    const entry = find(path);
    const list = fake.live.includes(entry) ? fake.live : fake.sent;
    list.splice(list.indexOf(entry), 1);
  }

  /** Changes the message's entry in `sent`. Its buttons stay unless the edit empties them. */
  function edit(path, body) {
    const { content: text, components, flags } = body;
    const entry = find(path);
    // An edit may set no flag but the one that hides embeds.
    if (text.length > 2000 || text.trim() === "" || flags & ~4) {
      refusals.push(`An edit to ${path}`);
      throw { status: 400, code: 50035, message: "Invalid Form Body" };
    }
    if (/https?:/.test(text) && !(flags & 4)) fake.fetched.push(text);
    if (pingsIn(body)) fake.pinged.push(text);
    if (fake.live.includes(entry)) fake.frames.push(text);
    if (components?.length === 0) delete entry.buttons;
    return Object.assign(entry, { text, edited: true });
  }

  /** The messages next after or before an id, and the newest of them first. */
  function read(chat, { after, before, limit = 50 }) {
    if (limit > 100) throw { status: 400, code: 50035, message: "Invalid Form Body" };
    const here = history.filter(({ channel_id }) => channel_id === chat);
    if (before)
      return here
        .filter(({ id }) => id < before)
        .slice(-limit)
        .reverse();
    return here
      .filter(({ id }) => id > after)
      .slice(0, limit)
      .reverse();
  }

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, url);
    const [, press, token] =
      /^\/api\/v10\/interactions\/(\d+)\/(.+)\/callback$/.exec(pathname) ?? [];
    if (press) return buttons.answer(press, token, await bodyOf(request));
    if (request.headers.authorization !== `Bot ${TOKEN}`) {
      throw { status: 401, code: 0, message: "401: Unauthorized" };
    }
    if (decodeURIComponent(pathname) === "/api/v10/applications/@me") {
      // Bit 19 is the Message Content Intent of a bot in fewer than 100 servers.
      return { id: BOT.id, name: "Brine", bot: BOT, flags: fake.applicationFlags ?? 1 << 19 };
    }
    if (pathname === "/api/v10/gateway/bot") {
      const limit = { total: 1000, remaining: 1000, reset_after: 60_000, max_concurrency: 1 };
      return { url: gateway.url, shards: 1, session_start_limit: limit };
    }
    if (decodeURIComponent(pathname) === "/api/v10/users/@me/channels") {
      // Discord lists no direct chats for a bot.
      if (request.method === "GET") return [];
      const { recipient_id: user } = await bodyOf(request);
      fake.opened.push(user);
      if (!fake.users.includes(user))
        throw { status: 400, code: 50033, message: "Invalid Recipient" };
      return withLast({ id: fake.chatOf(user), type: 1 });
    }
    const [, chat, what] = /^\/api\/v10\/channels\/(\d+)\/?(.*)/.exec(pathname);
    if (what === "typing") return void fake.typing.push(chat);
    const failure = failing[request.method]?.get(chat);
    if (FAILURES[failure]) throw FAILURES[failure];
    if (what === "") return threadOf(chat);
    if (what === "threads/archived/public") {
      return { threads: chat === GENERAL ? [withLast(threadOf(OLD_THREAD))] : [], has_more: false };
    }
    if (request.method === "GET") return read(chat, Object.fromEntries(searchParams));
    const retry_after = fake.limits(chat);
    if (retry_after) throw { ...FAILURES.limited, retry_after };
    if (request.method === "DELETE") return remove(`${chat}/${what}`);
    if (request.method === "PATCH") return edit(`${chat}/${what}`, await bodyOf(request));
    const message = create(chat, await bodyOf(request));
    if (failure === "unconfirmed") throw FAILURES.busy;
    return message;
  }

  const url = await serve(async (request, response) => {
    if (files.has(request.url)) return response.end(files.get(request.url));
    const json = { "content-type": "application/json" };
    try {
      const body = await answer(request);
      response.writeHead(body ? 200 : 204, body && json).end(JSON.stringify(body));
    } catch ({ status = 500, ...failure }) {
      const wait = failure.retry_after && { "retry-after": failure.retry_after };
      response.writeHead(status, { ...json, ...wait }).end(JSON.stringify(failure));
    }
  });

  onTestFinished(() => expect(refusals, "messages that Discord refused").toEqual([]));
  return Object.assign(fake, {
    settings: { bot_token: TOKEN, api_root: `${url}/api` },
    wrong: { settings: { bot_token: "wrong.token.0123456789", api_root: `${url}/api` } },
    secrets: [TOKEN, "wrong.token.0123456789"],
  });
}

async function bodyOf(request) {
  const type = request.headers["content-type"];
  const body = new Response(await buffer(request), { headers: { "content-type": type } });
  if (type === "application/json") return await body.json();
  const form = await body.formData();
  const file = form.get("files[0]");
  const bytes = Buffer.from(await file.arrayBuffer());
  return { ...JSON.parse(form.get("payload_json")), file: { name: file.name, bytes } };
}
