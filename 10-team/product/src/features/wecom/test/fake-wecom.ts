// WeCom's AI bot service on loopback, for the real SDK. A test fails if it has to refuse a frame.
import { createCipheriv, hash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { loadedBy } from "../../../../test/support/loaded-by.ts";
import { rateLimits } from "../../../../test/support/rate-limits.ts";
import { serve } from "../../../../test/support/serve.ts";

const SECRET = "wecom-secret-0123456789";
const WRONG = "wrong-secret-0123456789";
const FAILURES = { busy: -1, limited: 45009, unsubscribed: 846609 };
/** It is not known whether each frame of a stream counts as a message, so here it does. */
const LIMITS = [
  { calls: 30, seconds: 60, key: (chat) => chat },
  { calls: 1000, seconds: 3600, key: (chat) => chat },
];

/**
 * It has what `channel-contract.ts` asks of a fake. Beyond that, `open` holds the unfinished streams,
 * a sent message has the `replyTo` of its callback unless it was pushed, and `silent` stops all acks.
 */
export async function fakeWecom({ limitsBy } = {}) {
  const [callbacks, files, uploads, failing] = [new Map(), new Map(), new Map(), new Map()];
  const [written, finished, faults] = [new Set(), new Set(), []];
  let subscribed;
  let numbered = 0;
  const tell = (cmd, req_id, body) =>
    subscribed.send(JSON.stringify({ cmd, headers: { req_id }, body }));

  const fake = {
    name: "wecom",
    users: ["owner.1", "user.2"],
    group: "wr-group",
    sent: [],
    fetched: [],
    typing: [],
    open: new Map(),
    get live() {
      return [...fake.open.values()].filter(({ text }) => text !== "…");
    },
    /** Placeholders that were closed for an answer that is pushed. A slow test may get one too. */
    postponed: [],
    frames: [],
    pinged: [],
    limits: rateLimits(limitsBy, LIMITS),
    connections: 0,
    chatOf: (user) => user,
    connected: () => subscribed !== undefined,
    dropConnection: () => subscribed?.terminate(),
    failSends: (chat, how) => failing.set(chat, FAILURES[how]),
    texts: () => fake.sent.map(({ text }) => text),
    expireCallbacks: () => callbacks.clear(),

    /** As when a second program subscribes. */
    evict() {
      const event = { eventtype: "disconnected_event" };
      tell("aibot_event_callback", "event", { msgid: "event", msgtype: "event", event });
      subscribed.close();
    },

    hear({ user = fake.users[0], text, group, mention, quote, file, ...more }) {
      const body = {
        msgid: `m:${++numbered}`,
        aibotid: "aib-1",
        chattype: group ? "group" : "single",
        chatid: group,
        from: { userid: user },
        msgtype: file ? "file" : "text",
        text: text && { content: mention ? `@Brine ${text}` : text },
        file: file && fake.store(file),
        quote: quote?.msgtype ? quote : quote && { msgtype: "text", text: { content: quote } },
        ...more,
      };
      function deliver() {
        const request = `callback-${++numbered}`;
        callbacks.set(request, { chat: group ?? user, replyTo: text });
        written.add(group ?? user);
        tell("aibot_msg_callback", request, body);
      }
      deliver();
      return deliver;
    },

    store({ name, bytes }) {
      const key = randomBytes(32);
      const padding = 32 - (bytes.length % 32);
      const cipher = createCipheriv("aes-256-cbc", key, key.subarray(0, 16)).setAutoPadding(false);
      const sealed = cipher.update(Buffer.concat([bytes, Buffer.alloc(padding, padding)]));
      files.set(`/${++numbered}`, { name, sealed });
      return { url: `${fileRoot}/${numbered}`, aeskey: key.toString("base64").replace("=", "") };
    },
  };

  function take(message) {
    if (failing.get(message.chat)) return { errcode: failing.get(message.chat) };
    if (fake.limits(message.chat)) return { errcode: FAILURES.limited };
    if (!message.file) check(message.text);
    (message.text === "(The answer will follow.)" ? fake.postponed : fake.sent).push(message);
  }

  function check(text) {
    expect(text).toMatch(/\S/);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_480);
    fake.fetched.push(...loadedBy(text));
    fake.pinged.push(...(text.match(/<@[^>]+>/g) ?? []));
  }

  const commands = {
    ping() {},
    aibot_respond_msg({ stream }, request) {
      const callback = callbacks.get(request);
      if (!callback) return { errcode: 846608 };
      expect(finished).not.toContain(stream.id);
      if (!stream.finish) {
        if (fake.limits(callback.chat)) return { errcode: FAILURES.limited };
        check(stream.content);
        fake.typing.push(callback.chat);
        if (stream.content !== "…") fake.frames.push(stream.content);
        return void fake.open.set(stream.id, { chat: callback.chat, text: stream.content });
      }
      const refusal = take({ ...callback, text: stream.content });
      if (refusal) return refusal;
      fake.open.delete(stream.id);
      finished.add(stream.id);
    },
    aibot_send_msg({ chatid: chat, msgtype, ...body }) {
      expect(written).toContain(chat);
      if (msgtype === "markdown") return take({ chat, text: body.markdown.content });
      const { type, filename: name, bytes } = uploads.get(body[msgtype].media_id);
      expect(type).toBe(msgtype);
      return take({ chat, file: { name, bytes }, image: type === "image" });
    },
    aibot_upload_media_init(body) {
      uploads.set(`upload-${++numbered}`, { ...body, chunks: [] });
      return { body: { upload_id: `upload-${numbered}` } };
    },
    aibot_upload_media_chunk({ upload_id, chunk_index, base64_data }) {
      uploads.get(upload_id).chunks[chunk_index] = Buffer.from(base64_data, "base64");
    },
    aibot_upload_media_finish({ upload_id }) {
      const upload = uploads.get(upload_id);
      upload.bytes = Buffer.concat(upload.chunks);
      expect(hash("md5", upload.bytes)).toBe(upload.md5);
      return { body: { media_id: upload_id } };
    },
  };

  function answer(socket, { cmd, headers, body }) {
    if (cmd !== "aibot_subscribe") {
      return socket === subscribed ? commands[cmd](body, headers.req_id) : { errcode: 846609 };
    }
    if (body.bot_id !== "aib-1" || body.secret !== SECRET) return { errcode: 853000 };
    if (subscribed) fake.evict();
    subscribed = socket;
  }

  const service = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  service.on("connection", (socket) => {
    fake.connections++;
    socket.on("error", () => {});
    socket.on("close", () => {
      if (subscribed === socket) subscribed = undefined;
    });
    socket.on("message", (data) => {
      if (fake.silent) return;
      const frame = JSON.parse(data);
      const ack = { headers: frame.headers, errcode: 0, errmsg: "see the code" };
      try {
        Object.assign(ack, answer(socket, frame));
      } catch (error) {
        faults.push(`${frame.cmd}: ${error.message}`);
        ack.errcode = 40058;
      }
      socket.send(JSON.stringify(ack));
    });
  });
  await once(service, "listening");
  const fileRoot = await serve((request, response) => {
    const { name, sealed } = files.get(request.url);
    const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(name)}`;
    response.writeHead(200, { "content-disposition": disposition }).end(sealed);
  });

  onTestFinished(() => {
    for (const socket of service.clients) socket.terminate();
    service.close();
    expect(faults, "frames that WeCom refused").toEqual([]);
  });
  const api_root = `ws://127.0.0.1:${service.address().port}`;
  return Object.assign(fake, {
    settings: { bot_id: "aib-1", bot_secret: SECRET, api_root },
    wrong: { settings: { bot_id: "aib-1", bot_secret: WRONG, api_root } },
    secrets: [SECRET, WRONG],
  });
}
