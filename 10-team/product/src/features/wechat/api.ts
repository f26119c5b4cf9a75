// Makes one call to iLink, which reports most failures inside an HTTP 200.

import { randomInt } from "node:crypto";
import * as z from "zod";
import { FinalError, WaitError } from "../../core/channel.ts";
import { rootCause } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { redact } from "../../lib/secrets.ts";
import { excerpt } from "../../lib/text.ts";

const STALE_LOGIN = -14;

const outcome = z.object({
  ret: z.number().optional(),
  errcode: z.number().optional(),
  errmsg: z.string().default(""),
});

/** iLink answered with an error code. */
export class Refusal extends Error {
  readonly ret: number;

  constructor(ret: number, reason: string) {
    super(`WeChat answered ${ret}${reason && ` (${excerpt(reason, 200)})`}.`);
    this.ret = ret;
  }
}

export class NoAnswer extends Error {}

interface Request {
  /** A request with no body is a GET. */
  body?: object;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export type Api = ReturnType<typeof ilink>;

export function ilink(root: string, version: string, token?: string) {
  const hide = (text: string) => redact(text, token ? [token] : []);
  const base_info = token && { channel_version: version, bot_agent: `${NAME}/1.0` };

  async function exchange(path: string, { body, timeoutMs = 15_000, signal }: Request) {
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(`${root.replace(/\/+$/, "")}/ilink/bot/${path}`, {
        method: body ? "POST" : "GET",
        headers: { ...appHeaders(version), ...(body && postHeaders(token)) },
        body: body && JSON.stringify({ ...body, base_info }),
        signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
      });
      return { status: response.status, text: await response.text() };
    } catch (error) {
      if (timeout.aborted) throw new NoAnswer("WeChat did not answer in time.");
      const cause = hide(rootCause(error));
      throw new Error(`WeChat cannot be reached (${cause}). Check the network, and any api_root.`);
    }
  }

  async function call<Reply>(path: string, shape: z.ZodType<Reply>, request: Request) {
    const { status, text } = await exchange(path, request);
    const reply = parseReply(text);
    const { ret, errcode, errmsg = "" } = outcome.safeParse(reply).data ?? {};
    if (ret === STALE_LOGIN || errcode === STALE_LOGIN || status === 401) {
      throw new FinalError("The WeChat login is no longer valid. Run the server with --scan.");
    }
    if (status === 429) throw new WaitError("WeChat asks for fewer requests.", 30_000);
    if (status >= 300) throw new Error(`WeChat answered HTTP ${status}.`);
    const code = ret || errcode;
    if (code) throw new Refusal(code, hide(errmsg));

    const parsed = shape.safeParse(reply);
    if (parsed.success) return parsed.data;
    throw new Error("WeChat's answer could not be read. Check any api_root and channel_version.");
  }

  /** For a call whose answer says only that it worked. */
  async function notify(path: string, request: Request): Promise<void> {
    await call(path, outcome, request);
  }

  return { call, notify };
}

function appHeaders(version: string) {
  const [major = 0, minor = 0, patch = 0] = version.split(/\D/).map(Number);
  const packed = (major << 16) | (minor << 8) | patch;
  return { "iLink-App-Id": "bot", "iLink-App-ClientVersion": String(packed) };
}

function postHeaders(token?: string) {
  return {
    "Content-Type": "application/json",
    AuthorizationType: "ilink_bot_token",
    "X-WECHAT-UIN": btoa(String(randomInt(2 ** 32))),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
}

/** Ids are 64-bit numbers. They are kept as strings, since two ids can round to one double. */
function parseReply(text: string): unknown {
  function revive(key: string, value: unknown, context?: { source?: string }) {
    return typeof value === "number" && key.endsWith("_id")
      ? context?.source
      : (value ?? undefined);
  }
  try {
    return JSON.parse(text, revive);
  } catch {
    return undefined;
  }
}
