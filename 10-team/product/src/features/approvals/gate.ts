// Turns a question for the owner into a request, and ends the turn. Nothing waits in memory, so the
// answer may come after a day, or after a restart.
import { hash } from "node:crypto";
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Reply } from "../../../../src/core/model.ts";
import {
  identityOf,
  type Origin,
  type Place,
  placeOf,
  type Sender,
} from "../../../../src/core/sender.ts";
import { defineTool, type ToolCall, type ToolContext } from "../../../../src/core/tool.ts";
import type { Offer } from "../../core/consent.ts";
import { isOwnDoor, sourceOf } from "../../core/origins.ts";
import { HOUR } from "../../lib/duration.ts";
import { count, excerpt, spelledOut } from "../../lib/text.ts";
import { ANSWER, type AskInput, type Collection } from "./collection/index.ts";
import { type Held, type HeldQueue, shortId } from "./held.ts";
import type { Notices } from "./notices.ts";
import { linesFor, scopesFor } from "./wording.ts";

export interface GateOptions {
  collection: Collection;
  held: HeldQueue;
  notices: Notices;
  settings: { expire_hours: number };
  limits: { waiting_approvals: number };
  people: { roleOf(from: Origin): Sender["role"] | undefined };
  now(): Date;
}

export function gate(options: GateOptions): Feature {
  const { collection, held, notices, settings, limits, people, now } = options;
  /** What each turn that has filed a request will end by saying. A turn is known by its signal. */
  const endings = new WeakMap<AbortSignal, string>();

  async function file(
    asking: AskInput,
    context: ToolContext,
    { call, offer }: Pick<Held, "call" | "offer"> = {},
  ): Promise<string> {
    const { sender, session, signal } = context;
    const { role: _role, ...from } = sender;
    // A job that fires again while its last run still waits must not ask a second time.
    const about = [from.conversation, identityOf(from), from.schedule ? "" : session.id];
    const dedupe_key = hash("sha256", JSON.stringify([about, asking.title, asking.body]));
    const waiting = await held.waiting(from.conversation);
    if (waiting.length >= limits.waiting_approvals) {
      throw new Error(
        `Not asked: the owner has ${count(waiting.length, "request")} from here already.`,
      );
    }

    const expires = now().getTime() + settings.expire_hours * HOUR;
    const request = await collection.ask({
      ...asking,
      dedupe_key,
      source: from.schedule ? `cron:${from.schedule.job}` : sourceOf(from),
      due_at: new Date(expires).toISOString(),
      context: { cwd: session.cwd },
      metadata: {
        ...asking.metadata,
        brine_gate: true,
        session: session.id,
        agent: session.agent.id,
        from: inBrief(from),
      },
    });
    const { log, cwd: folder } = session;
    const ownChat = ownChatOf(sender);
    const asked = { request: request.id, from, ownChat, expires };
    const data = { ...asked, session: log.header, folder, call, offer };
    await held.add({ id: `approval:${request.id}`, lane: from.conversation, data });
    await notices.announce(request, ownChat);
    endings.set(
      signal,
      `I have asked the owner (${shortId(request.id)}), and will go on when they answer.`,
    );
    return `The owner has been asked, as request ${shortId(request.id)}. You will be told the answer.`;
  }

  async function defer({ id, tool, input }: ToolCall, context: ToolContext, offer: Offer) {
    const { sender, session } = context;
    const who = sender.schedule ? `the job ${sender.schedule.job}` : excerpt(sender.name, 40);
    const asking: AskInput = {
      title: `Allow ${tool.name}?`,
      message: `${session.agent.name} asks, for ${who} (${identityOf(sender)}, ${sender.role}).`,
      body: [spelledOut(input), ...linesFor(offer)].join("\n"),
      metadata: { scopes: scopesFor(offer) },
    };
    const asked = await file(asking, context, { call: { id, name: tool.name, input }, offer });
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
      const who = sender.schedule ? `the job ${sender.schedule.job}` : identityOf(sender);
      const asking: AskInput = {
        title: `A question from ${session.agent.name}`,
        message: `It is working for ${who}.`,
        body: [question, ...(choices ?? []).map((each, at) => `${at + 1}. ${each}`)].join("\n"),
        kind: choices ? "choice" : "input",
        response_type: ANSWER,
        metadata: { choices },
      };
      return await file(asking, context);
    },
  });

  const feature: Feature = {
    stages: { wrapTool: "refuse", wrapModel: "pause", output: "filter" },
    deferCall: defer,
    tools: [askOwner],

    // The calls that come later in the same reply may count on the one that is waiting.
    wrapTool: (next) => async (call, context) => {
      if (!endings.has(context.signal) || call.tool.readOnly) return await next(call, context);
      throw new Error("Not run: an earlier call is waiting for the owner.");
    },

    // Left to itself, a model that has been refused looks for another way.
    wrapModel: (next, turn) => async (request, stream) => {
      const text = endings.get(turn.signal);
      endings.delete(turn.signal);
      const wasSteered = turn.session.messages.at(-1)?.content[0]?.type !== "tool_result";
      if (!text || wasSteered) return await next(request, stream);
      stream.onDelta({ type: "text_delta", contentIndex: 0, delta: text });
      const content: Reply["content"] = [{ type: "text", text }];
      return {
        role: "assistant",
        content,
        model: "brine",
        stopReason: "end_turn",
        awaitsOwner: true,
      };
    },
  };

  /** In the owner's own chat the request is the reply. The API and the terminal wait for another. */
  const output: Feature["output"] = async ({ job, text, awaitsOwner }) => {
    const { from } = job.data;
    const chat = awaitsOwner && !from.delegate && ownChatOf({ ...from, role: people.roleOf(from) });
    return chat && !isOwnDoor(chat.platform) ? "" : text;
  };
  return { ...feature, output };
}

function ownChatOf(sender: Origin & Partial<Pick<Sender, "role">>): Place | undefined {
  const place = sender.role === "owner" && !sender.group ? placeOf(sender) : undefined;
  return place && { platform: place.platform, chat: place.chat, thread: place.thread };
}

/** Without a teammate's persona, which may be long. */
function inBrief({ delegate, ...from }: Origin): Origin {
  const member = delegate?.member && { ...delegate.member, persona: "" };
  return { ...from, delegate: delegate && { ...delegate, member } };
}
