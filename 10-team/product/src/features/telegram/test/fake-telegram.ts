// A Bot API on loopback, for the real grammy to talk to. A test fails if it refuses a message.
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { rateLimits } from "../../../../test/support/rate-limits.ts";
import { serve } from "../../../../test/support/serve.ts";
import { LIMITS, mentionsIn, menuRefusal, refusalOf, visibleText } from "./telegram-rules.ts";

const TOKEN = "900:test-token-0123456789";
export const BOT = { id: 900, is_bot: true, first_name: "Bot", username: "brine_bot" };
const FAILURES = {
  busy: { error_code: 502, description: "Bad Gateway" },
  blocked: { error_code: 403, description: "Forbidden: bot was blocked by the user" },
};

/**
 * It has what `channel-contract.ts` asks of a fake. Beyond that, `push` delivers a raw message, and
 * `intercept(method, body)` may return an error to answer with, or a promise to wait for.
 * `press(label, {user})` presses that button on the latest message that has it, and returns what
 * delivers the press again. Its id goes to `answered` when it is acknowledged, or to `tooLate` if
 * it was made with `late`. `heard` has each message from `hear`, and `edit(message, changes)` edits one.
 * `menus` has the names in each command menu, under "default" or a chat's id.
 */
export async function fakeTelegram({ now = () => new Date(), limitsBy } = {}) {
  let updates = [];
  let polling;
  let numbered = 0;
  let allowed = [];
  let keys = [];
  const byId = new Map();
  const expired = new Set();
  const files = new Map();
  const failing = new Map();
  const refusals = [];
  const seconds = () => Math.floor(now().getTime() / 1000);
  const fake = {
    name: "telegram",
    users: ["11", "22"],
    group: "-500",
    sent: [],
    live: [],
    frames: [],
    pinged: [],
    limits: rateLimits(limitsBy, LIMITS),
    deleteLive: () => fake.live.splice(0),
    menus: {},
    heard: [],
    typing: [],
    answered: [],
    tooLate: [],
    /** The texts, sent or edited, in which Telegram would fetch an address for a preview. */
    fetched: [],
    polls: 0,
    intercept: () => undefined,
    chatOf: (user) => user,
    connected: () => polling !== undefined,
    dropConnection: () => polling?.drop(),
    failSends: (chat, how) => failing.set(chat, FAILURES[how]),
    unacknowledged: () => updates.length,
    texts: (chat) =>
      fake.sent
        .filter((each) => each.text && (!chat || each.chat === chat))
        .map(({ text }) => text),

    push(content, kind = "message") {
      if (allowed.length === 0 || allowed.includes(kind)) {
        updates.push({ update_id: ++numbered, [kind]: content });
        polling?.answer();
      }
      return () => fake.push(content, kind);
    },

    press(label, { user = "11", late, ...more } = {}) {
      const key = keys.findLast(({ text }) => text === label);
      if (!key) throw new Error(`No message has a button "${label}".`);
      const from = { id: Number(user), is_bot: false, first_name: `Person ${user}` };
      const { message, callback_data: data } = key;
      const id = String(++numbered);
      if (late) expired.add(id);
      return fake.push({ id, from, message, data, ...more }, "callback_query");
    },

    edit: (message, changes) =>
      fake.push({ ...message, edit_date: seconds(), ...changes }, "edited_message"),

    /** Returns the fields by which a message refers to this file. */
    store(bytes) {
      files.set(`file-${++numbered}`, bytes);
      return { file_id: `file-${numbered}`, file_unique_id: `unique-${numbered}` };
    },

    hear({ user = "11", text = "", group, mention, quote, file, ...more }) {
      const written = mention ? `@${BOT.username} ${text}` : text;
      const message = {
        message_id: ++numbered,
        date: seconds(),
        from: { id: Number(user), is_bot: false, first_name: `Person ${user}` },
        chat: group
          ? { id: Number(group), type: "supergroup" }
          : { id: Number(user), type: "private" },
        // Telegram leaves out a text that is empty.
        [file || more.photo ? "caption" : "text"]: written || undefined,
        reply_to_message: quote && { from: BOT, text: quote },
        ...more,
      };
      if (file) message.document = { ...fake.store(file.bytes), file_name: file.name };
      fake.heard.push(message);
      return fake.push(message);
    },
  };

  function getUpdates({ offset, timeout, allowed_updates }, response) {
    allowed = allowed_updates ?? allowed;
    updates = updates.filter(({ update_id }) => update_id >= offset);
    fake.polls++;
    if (updates.length > 0 || !timeout) return updates;
    return new Promise((resolve) => {
      const poll = { answer: () => resolve(updates), drop: () => response.socket.destroy() };
      polling = poll;
      response.on("close", () => {
        if (polling === poll) polling = undefined;
      });
    });
  }

  function send(body, content) {
    const chat = String(body.chat_id);
    if (failing.get(chat)) throw failing.get(chat);
    limit(chat);
    const description = content.file ? undefined : refusalOf(body);
    if (description) {
      refusals.push(description);
      throw { error_code: 400, description };
    }
    const entry = { chat, thread: body.message_thread_id?.toString(), ...content };
    (body.disable_notification ? fake.live : fake.sent).push(entry);
    if (body.disable_notification) fake.frames.push(entry.text);
    const message = messageOf(body);
    byId.set(`${chat}/${message.message_id}`, entry);
    notePreview(body);
    for (const key of body.reply_markup?.inline_keyboard.flat() ?? []) {
      keys.push({ ...key, message });
      fake.sent.at(-1).buttons ??= [];
      fake.sent.at(-1).buttons.push({ label: key.text, line: key.callback_data });
    }
    return message;
  }

  function limit(chat) {
    const retry_after = fake.limits(String(chat));
    const description = `Too Many Requests: retry after ${retry_after}`;
    if (retry_after) throw { error_code: 429, description, parameters: { retry_after } };
  }

  function find({ chat_id, message_id }, verb) {
    limit(chat_id);
    const entry = byId.get(`${chat_id}/${message_id}`);
    if ([...fake.sent, ...fake.live].includes(entry)) return entry;
    const description = `Bad Request: message to ${verb} not found`;
    // The person may have deleted it, but a bot has no excuse for an id that never was.
    if (!entry) refusals.push(description);
    throw { error_code: 400, description };
  }

  function deleteMessage(body) {
    const entry = find(body, "delete");
    const list = fake.live.includes(entry) ? fake.live : fake.sent;
    return list.splice(list.indexOf(entry), 1).length > 0;
  }

  function setMyCommands({ commands, scope }) {
    const chat = scope.chat_id && String(scope.chat_id);
    if (chat && !fake.heard.some((message) => String(message.chat?.id) === chat)) {
      throw { error_code: 400, description: "Bad Request: chat not found" };
    }
    const description = commands && menuRefusal(commands);
    if (description) {
      refusals.push(description);
      throw { error_code: 400, description };
    }
    fake.menus[chat ?? scope.type] = commands?.map(({ command }) => command);
    return true;
  }

  function notePreview(body) {
    const { text, caption = text ?? "", link_preview_options: options } = body;
    fake.pinged.push(...mentionsIn(body));
    if (/https?:/.test(caption) && !options?.is_disabled) fake.fetched.push(caption);
  }

  /** Changes the message's entry in `sent`. It loses its buttons, as it does with no `reply_markup`. */
  function editMessageText(body) {
    const entry = find(body, "edit");
    if (entry.raw === body.text && !entry.buttons) {
      throw { error_code: 400, description: "Bad Request: message is not modified" };
    }
    const description = refusalOf(body);
    if (description) {
      refusals.push(description);
      throw { error_code: 400, description };
    }
    notePreview(body);
    Object.assign(entry, { raw: body.text, text: visibleText(body), edited: true });
    if (fake.live.includes(entry)) fake.frames.push(entry.text);
    if (body.reply_markup) return true;
    delete entry.buttons;
    keys = keys.filter(({ message }) => message.message_id !== body.message_id);
    return true;
  }

  function messageOf({ chat_id, message_thread_id, text }) {
    const chat = { id: Number(chat_id), type: chat_id < 0 ? "supergroup" : "private" };
    const topic = message_thread_id && { message_thread_id, is_topic_message: true };
    return { message_id: ++numbered, date: 1, from: BOT, chat, text, ...topic };
  }

  function answerCallbackQuery({ callback_query_id: id }) {
    if (!expired.has(id)) return fake.answered.push(id) > 0;
    fake.tooLate.push(id);
    throw { error_code: 400, description: "Bad Request: query is too old" };
  }

  const methods = {
    getMe: () => BOT,
    deleteWebhook: () => true,
    getWebhookInfo: () => ({ url: fake.webhook ?? "", pending_update_count: updates.length }),
    getUpdates,
    getFile: ({ file_id }) => ({ file_id, file_path: file_id }),
    sendChatAction: ({ chat_id }) => fake.typing.push(String(chat_id)) > 0,
    answerCallbackQuery,
    editMessageText,
    deleteMessage,
    setMyCommands,
    deleteMyCommands: setMyCommands,
    sendMessage: (body) =>
      send(body, { raw: body.text, mode: body.parse_mode, text: visibleText(body) }),
    sendDocument: (body) => send(body, { file: body.file }),
    sendPhoto: (body) => send(body, { file: body.file, photo: true }),
  };

  const url = await serve(async (request, response) => {
    const [, isFile, token, method] = /^(\/file)?\/bot([^/]+)\/(.+)/.exec(request.url);
    try {
      if (token !== TOKEN) throw { error_code: 401, description: "Unauthorized" };
      if (isFile) return response.end(files.get(method));
      const body = await bodyOf(request);
      const failure = await fake.intercept(method, body);
      if (failure) throw failure;
      response.end(JSON.stringify({ ok: true, result: await methods[method](body, response) }));
    } catch (failure) {
      response.writeHead(failure.error_code ?? 500).end(JSON.stringify({ ok: false, ...failure }));
    }
  });

  onTestFinished(() => expect(refusals, "messages that Telegram refused").toEqual([]));
  return Object.assign(fake, {
    settings: { bot_token: TOKEN, api_root: url },
    wrong: { settings: { bot_token: "900:wrong-token-0123456789", api_root: url } },
    secrets: [TOKEN, "wrong-token-0123456789"],
  });
}

async function bodyOf(request) {
  const bytes = await buffer(request);
  const [, boundary] = /boundary=(.+)/.exec(request.headers["content-type"] ?? "") ?? [];
  if (!boundary) return JSON.parse(bytes.toString() || "{}");
  // grammy leaves a file's name unquoted, which Node's own parser does not take.
  const fields = {};
  for (const part of bytes.toString("latin1").split(`--${boundary}`).slice(1, -1)) {
    const [, head, content] = /^(.*?)\r\n\r\n(.*)\r\n$/s.exec(part);
    const [, file] = /filename="?([^"\r]*)/.exec(Buffer.from(head, "latin1").toString()) ?? [];
    if (file) fields.file = { name: file, bytes: Buffer.from(content, "latin1") };
    else fields[/name="([^"]*)"/.exec(head)[1]] = content;
  }
  return fields;
}
