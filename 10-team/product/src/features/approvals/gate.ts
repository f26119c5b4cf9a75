// Files a request when a call needs consent or the agent has a question, and then ends the turn.
// Nothing waits in memory, so the answer may come after a day, or after a restart.

import { hash } from "node:crypto";
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import {
  identityOf,
  type Origin,
  type Place,
  placeOf,
  type Sender,
} from "../../../../src/core/sender.ts";
import { defineTool, type ToolCall, type ToolContext } from "../../../../src/core/tool.ts";
import type { Offer } from "../../core/consent.ts";
import { isToolResult } from "../../core/message-text.ts";
import { isOwnerOnly, sourceOf } from "../../core/origins.ts";
import { HOUR } from "../../lib/duration.ts";
import { count, spelledOut } from "../../lib/text.ts";
import { askerInWords } from "./asker.ts";
import { ANSWER, type AskInput } from "./collection/index.ts";
import { deferredCall } from "./deferred.ts";
import { type Held, shortId } from "./held.ts";
import type { Notices } from "./notices.ts";
import type { Requests } from "./requests.ts";
import type { ApprovalsApp } from "./settings.ts";
import { linesFor, scopesFor } from "./wording.ts";

export function gate(
  { config, limits, people, engine, now }: ApprovalsApp,
  requests: Requests,
  notices: Notices,
): Feature {
  const { collection, held } = requests;
  /** The closing message of each turn that has filed a request. A turn is identified by its signal. */
  const endings = new WeakMap<AbortSignal, string>();

  async function fileRequest(
    asking: AskInput,
    context: ToolContext,
    { call, offer }: Pick<Held, "call" | "offer"> = {},
  ): Promise<string> {
    const { sender, session, signal } = context;
    const { role: _role, ...from } = sender;
    const [header, folder] = [session.log.header, session.cwd];
    // A job that fires again while its last run still waits must not ask a second time.
    const about = [from.conversation, identityOf(from), from.schedule ? "" : session.id];
    const dedupe_key = hash("sha256", JSON.stringify([about, asking.title, asking.body]));
    const waiting = await held.waiting(from.conversation);
    if (waiting.length >= limits.waiting_approvals) {
      const some = count(waiting.length, "request");
      throw new Error(`Not asked: the owner has ${some} from here already.`);
    }

    const asked = now().getTime();
    const expires = asked + config.approvals.expire_hours * HOUR;
    const request = await collection.ask({
      ...asking,
      dedupe_key,
      source: from.schedule ? `cron:${from.schedule.job}` : sourceOf(from),
      due_at: new Date(expires).toISOString(),
      context: { cwd: folder },
      metadata: {
        ...asking.metadata,
        brine_gate: true,
        session: session.id,
        agent: session.agent.id,
        from: withoutPersona(from),
      },
    });
    const ownChat = ownChatOf(sender);
    const traceparent = engine.monitor.traceparent();
    await held.add({
      id: `approval:${request.id}`,
      lane: from.conversation,
      data: {
        request: request.id,
        from,
        ownChat,
        expires,
        session: header,
        folder,
        call,
        offer,
        asked,
        traceparent,
      },
    });
    await notices.announce(request, ownChat);
    const id = shortId(request.id);
    endings.set(signal, `I have asked the owner (${id}), and will go on when they answer.`);
    return `The owner has been asked, as request ${id}. You will be told the answer.`;
  }

  async function defer({ id, tool, input }: ToolCall, context: ToolContext, offer: Offer) {
    const { sender, session } = context;
    const asking: AskInput = {
      title: `Allow ${tool.name}?`,
      message: `${session.agent.name} is working for ${askerInWords(sender)}.`,
      body: [spelledOut(input), ...linesFor(offer)].join("\n"),
      metadata: { scopes: scopesFor(offer) },
    };
    const asked = await fileRequest(asking, context, {
      call: { id, name: tool.name, input },
      offer,
    });
    throw new Error(`Not run yet. ${asked} If they approve, it is run for you: do not repeat it.`);
  }

  const askOwner = defineTool({
    name: "ask_owner",
    description:
      "Ask the owner something when they are not the one in this chat. It ends your turn, " +
      "and their answer starts another.",
    input: z.strictObject({
      question: z.string().regex(/\S/).max(2000),
      choices: z.array(z.string().min(1).max(60)).min(2).max(8).optional(),
    }),
    role: "user",
    async run({ question, choices }, context) {
      const { sender, session } = context;
      const asking: AskInput = {
        title: `A question from ${session.agent.name}`,
        message: `It is working for ${askerInWords(sender)}.`,
        body: [question, ...(choices ?? []).map((each, at) => `${at + 1}. ${each}`)].join("\n"),
        kind: choices ? "choice" : "input",
        response_type: ANSWER,
        metadata: { choices },
      };
      return await fileRequest(asking, context);
    },
  });

  return {
    stages: { wrapTool: "refuse", wrapModel: "pause", output: "filter" },
    // Its `output` drops only its own words.
    rewritesReplies: () => false,
    deferCall: defer,
    deferredCall: (result, later) => deferredCall(requests, result, later),
    tools: [askOwner],

    async whyWaiting(conversation) {
      const [first] = await held.waiting(conversation);
      if (!first) return undefined;
      if (first.data.started) return "waiting for its approved call to end";
      return first.data.call ? "waiting for approval" : "waiting for the owner's answer";
    },

    // Later calls in the same reply may depend on the call that is waiting.
    wrapTool: (next) => async (call, context) => {
      if (!endings.has(context.signal) || call.tool.readOnly) return await next(call, context);
      throw new Error("Not run: an earlier call is waiting for the owner.");
    },

    // Ends the turn without calling the model, which would otherwise look for a way round the wait.
    wrapModel: (next, turn) => async (request, stream) => {
      const text = endings.get(turn.signal);
      endings.delete(turn.signal);
      const wasSteered = !isToolResult(turn.session.messages.at(-1));
      if (!text || wasSteered) return await next(request, stream);
      stream.onDelta({ type: "text_delta", contentIndex: 0, delta: text });
      return {
        role: "assistant",
        content: [{ type: "text", text }],
        model: "brine",
        stopReason: "end_turn",
        awaitsOwner: true,
      };
    },

    // In the owner's own chat app, the request's message is reply enough. Other clients need one.
    async output({ job, text, awaitsOwner }) {
      const { from } = job.data;
      const chat =
        awaitsOwner && !from.delegate && ownChatOf({ ...from, role: people.roleOf(from) });
      return chat && !isOwnerOnly(chat.platform) ? "" : text;
    },
  };
}

function ownChatOf(sender: Origin & Partial<Pick<Sender, "role">>): Place | undefined {
  const place = sender.role === "owner" && !sender.group ? placeOf(sender) : undefined;
  return place && { platform: place.platform, chat: place.chat, thread: place.thread };
}

/** A teammate's persona may be too long for a request's metadata. */
function withoutPersona({ delegate, ...from }: Origin): Origin {
  const member = delegate?.member && { ...delegate.member, persona: "" };
  return { ...from, delegate: delegate && { ...delegate, member } };
}
