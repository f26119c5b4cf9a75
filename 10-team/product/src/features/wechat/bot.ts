// A logged-in bot: sends messages and typing indicators, and keeps the state that each chat needs.

import { hash } from "node:crypto";
import * as z from "zod";
import { type Services, WaitError } from "../../core/channel.ts";
import { keyFor } from "../../core/origins.ts";
import { pause, repeat } from "../../lib/clock.ts";
import { setNewest } from "../../lib/recent.ts";
import { type Api, Refusal } from "./api.ts";
import { contextTokens } from "./contexts.ts";

/** The least time between two messages to one chat, and between two empty polls. */
const GAP_MS = 1000;
const TYPING_MS = 5000;
const MAX_REMEMBERED = 200;
/** Reported to mean too many replies, too fast, or too late. The user's next message resets it. */
const REPLY_LIMIT = -2;

const receipt = z.object({ message_id: z.string().optional() });
const ticket = z.object({ typing_ticket: z.string().min(1) });

export type Bot = ReturnType<typeof wechatBot>;

export function wechatBot(api: Api, id: string, services: Services) {
  const lastSent = new Map<string, Date>();
  /** Recent messages' texts, since a quote may give only an id. */
  const texts = new Map<string, string>();
  const recall = (user: string, message: string) => texts.get(keyFor(user, message));
  const { contextOf, saveContext } = contextTokens(id, services.state);

  function remember(user: string, message: string | undefined, text: string): void {
    if (message) setNewest(texts, keyFor(user, message), text, MAX_REMEMBERED);
  }

  async function waitOutGap(since: Date, signal = new AbortController().signal): Promise<void> {
    const left = since.getTime() + GAP_MS - services.now().getTime();
    if (left > 0) await pause(services, Math.min(left, GAP_MS), signal);
  }

  async function send(user: string, item: object, part: string, text: string): Promise<void> {
    await waitOutGap(lastSent.get(user) ?? new Date(0));
    const context = await contextOf(user);
    const msg = {
      from_user_id: "",
      to_user_id: user,
      client_id: `brine:${hash("sha256", part).slice(0, 24)}`,
      message_type: 2,
      message_state: 2,
      context_token: context,
      item_list: [item],
    };
    try {
      const { message_id } = await api.call("sendmessage", receipt, { body: { msg } });
      remember(user, message_id, text);
    } catch (error) {
      if (!(error instanceof Refusal) || error.ret !== REPLY_LIMIT) throw error;
      const hasWritten = (await contextOf(user)) !== context;
      const reason = `${error.message} It takes only a few replies to each message.`;
      throw new WaitError(reason, hasWritten ? GAP_MS : undefined);
    } finally {
      lastSent.set(user, services.now());
    }
  }

  async function showTyping(user: string, until: AbortSignal): Promise<void> {
    const body = { ilink_user_id: user, context_token: await contextOf(user) };
    const { typing_ticket } = await api.call("getconfig", ticket, { body, signal: until });
    const set = (status: number) =>
      api.notify("sendtyping", { body: { ilink_user_id: user, typing_ticket, status } });
    await repeat(services, TYPING_MS, until, () => set(1).catch(() => {}));
    await set(2);
  }

  return { id, api, services, saveContext, remember, recall, waitOutGap, send, showTyping };
}
