// iLink and its CDN on loopback. A test fails if it is sent a request that is not well formed.
import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { loadedBy } from "../../../../test/support/loaded-by.ts";
import { serve } from "../../../../test/support/serve.ts";

export const TOKEN = "fixture-token-0123456789";
export const BOT = "b1@im.bot";
const WRONG = "stale-token-0123456789";
/** WeChat does not publish this number. It is the one that its users report. */
const MOST_REPLIES = 10;

const crypt = (cipher, bytes) => Buffer.concat([cipher.update(bytes), cipher.final()]);

/**
 * It has what `channel-contract.ts` asks of a fake. Beyond that, `statuses` is the script of a login,
 * `calls` lists each request, and `intercept(name, body)` may return what to answer with.
 */
export async function fakeWechat() {
  const messages = [];
  const [stored, uploads, contexts, failing] = [new Map(), new Map(), new Map(), new Map()];
  const faults = [];
  let polling;
  // Neighbours among these are the same double.
  let numbered = 2n ** 63n;
  const nextId = () => JSON.rawJSON(String(++numbered));

  const fake = {
    name: "wechat",
    users: ["o1@im.wechat", "o2@im.wechat"],
    sent: [],
    fetched: [],
    typing: [],
    calls: [],
    statuses: [],
    intercept: () => undefined,
    chatOf: (user) => user,
    connected: () => polling !== undefined,
    dropConnection: () => polling?.drop(),
    failSends: (chat, how) => failing.set(chat, how),
    texts: () => fake.sent.map(({ text }) => text),
    callsTo: (name) => fake.calls.filter((call) => call.name === name),

    push(message) {
      messages.push(message);
      polling?.answer();
      return () => fake.push(message);
    },

    hear({ user = fake.users[0], text, quote, file, items, ...more }) {
      const context_token = `context-${numbered}`;
      contexts.set(user, { token: context_token, replies: 0 });
      const ref_msg = quote && { message_item: { type: 1, text_item: { text: quote } } };
      const item = file
        ? { type: 4, file_item: { file_name: file.name, media: fake.store(file.bytes).media } }
        : { type: 1, text_item: { text }, ref_msg };
      return fake.push({
        message_id: nextId(),
        from_user_id: user,
        to_user_id: BOT,
        group_id: "",
        message_type: 1,
        message_state: 2,
        context_token,
        item_list: items ?? [item],
        ...more,
      });
    },

    /** Puts a file on the CDN. A `key` of null leaves it unencrypted. */
    store(bytes, key = randomBytes(16)) {
      const name = `a+b/${stored.size}=`;
      stored.set(name, key ? crypt(createCipheriv("aes-128-ecb", key, null), bytes) : bytes);
      const aes_key = key ? btoa(key.toString("hex")) : undefined;
      const url = `${root}/c2c/download?encrypted_query_param=${encodeURIComponent(name)}`;
      return { key, url, media: { encrypt_query_param: name, aes_key } };
    },
  };

  function getupdates({ get_updates_buf }, response) {
    const from = Number(get_updates_buf.replace("after-", ""));
    const batch = () => ({
      msgs: messages.slice(from),
      get_updates_buf: `after-${messages.length}`,
    });
    if (from < messages.length) return batch();
    return new Promise((resolve) => {
      const poll = { answer: () => resolve(batch()), drop: () => response.socket.destroy() };
      polling = poll;
      response.on("close", () => {
        if (polling === poll) polling = undefined;
      });
    });
  }

  function sendmessage({ msg }) {
    const { to_user_id: chat, item_list: items } = msg;
    expect(msg).toMatchObject({ message_type: 2, message_state: 2, client_id: expect.any(String) });
    expect(items).toHaveLength(1);
    if (failing.get(chat)) return { ret: -1, errmsg: "system busy" };
    const context = contexts.get(chat);
    if (!context || context.token !== msg.context_token) return { ret: -2 };
    if (++context.replies > MOST_REPLIES) return { ret: -2 };
    const message_id = nextId();
    fake.sent.push({ chat, id: message_id, ...contentOf(items[0]) });
    fake.fetched.push(...loadedBy(fake.sent.at(-1).text));
    return { message_id };
  }

  function contentOf({ type, text_item, file_item, image_item }) {
    if (type === 1) {
      expect(text_item.text).toMatch(/\S/);
      expect(text_item.text.length).toBeLessThanOrEqual(4000);
      return { text: text_item.text };
    }
    const { media, file_name: name, len } = type === 2 ? image_item : file_item;
    const { sealed, ...promised } = uploads.get(media.encrypt_query_param.replace("got-", ""));
    const key = Buffer.from(atob(media.aes_key), "hex");
    const bytes = crypt(createDecipheriv("aes-128-ecb", key, null), sealed);
    expect(promised).toMatchObject({
      media_type: type === 2 ? 1 : 3,
      aeskey: key.toString("hex"),
      rawsize: bytes.length,
      rawfilemd5: hash("md5", bytes),
      filesize: sealed.length,
    });
    if (type === 4) expect(len).toBe(String(bytes.length));
    return { file: { name, bytes }, image: type === 2 };
  }

  const methods = {
    get_bot_qrcode: () => ({ qrcode: `qr+${++numbered}`, qrcode_img_content: `${root}/scan-me` }),
    get_qrcode_status: () => fake.statuses.shift() ?? { status: "wait" },
    "msg/notifystart": () => ({ ret: 0 }),
    "msg/notifystop": () => ({ ret: 0 }),
    getupdates,
    sendmessage,
    getconfig: ({ ilink_user_id }) => ({ ret: 0, typing_ticket: `ticket-${ilink_user_id}` }),
    sendtyping({ ilink_user_id: user, typing_ticket, status }) {
      expect(typing_ticket).toBe(`ticket-${user}`);
      if (status === 1) fake.typing.push(user);
      return { ret: 0 };
    },
    getuploadurl(body) {
      expect(body.filekey).toMatch(/^[\da-f]{32}$/);
      uploads.set(body.filekey, body);
      return { upload_param: `up+${body.filekey}` };
    },
  };

  function cdn(path, query, sealed, response) {
    if (path === "/c2c/download") return response.end(stored.get(query.encrypted_query_param));
    expect(query.encrypted_query_param).toBe(`up+${query.filekey}`);
    uploads.get(query.filekey).sealed = sealed;
    response.writeHead(200, { "x-encrypted-param": `got-${query.filekey}` }).end();
  }

  async function answer({ method, headers }, name, body, response) {
    expect(headers["ilink-app-id"]).toBe("bot");
    expect(headers["ilink-app-clientversion"]).toMatch(/^\d+$/);
    expect(method).toBe(name === "get_qrcode_status" ? "GET" : "POST");
    if (method === "POST") {
      expect(headers.authorizationtype).toBe("ilink_bot_token");
      expect(atob(headers["x-wechat-uin"])).toMatch(/^\d+$/);
    }
    if (name.includes("qrcode")) expect(body.base_info).toBeUndefined();
    else if (headers.authorization !== `Bearer ${TOKEN}`) return { errcode: -14, errmsg: WRONG };
    else expect(body.base_info.channel_version).toMatch(/^\d+\.\d+\.\d+/);
    return (await fake.intercept(name, body)) ?? (await methods[name](body, response));
  }

  async function handle(request, response) {
    const { pathname, searchParams } = new URL(request.url, root);
    const query = Object.fromEntries(searchParams);
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    try {
      if (pathname.startsWith("/c2c/")) return cdn(pathname, query, bytes, response);
      const name = pathname.replace("/ilink/bot/", "");
      const body = JSON.parse(bytes.toString() || "{}");
      fake.calls.push({ name, body, query, headers: request.headers });
      response.end(JSON.stringify(await answer(request, name, body, response)));
    } catch (error) {
      faults.push(`${pathname}: ${error.message}`);
      response.writeHead(400).end();
    }
  }
  const [root, otherRoot] = [await serve(handle), await serve(handle)];

  const login = (token) => ({
    ".state/wechat.json": JSON.stringify({ version: 1, token, bot: BOT, root }),
  });
  onTestFinished(() => expect(faults, "requests that WeChat refused").toEqual([]));
  return Object.assign(fake, {
    /** A second address of the same service. */
    otherRoot,
    settings: { api_root: root, cdn_root: `${root}/c2c` },
    files: login(TOKEN),
    wrong: { files: login(WRONG) },
    secrets: [TOKEN, WRONG],
  });
}
