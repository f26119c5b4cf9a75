// The slash commands with which the owner answers. Each only writes a response, as any program can.

import type { Command } from "../../../../src/core/command.ts";
import { identityOf } from "../../../../src/core/sender.ts";
import { columns } from "../../lib/columns.ts";
import { excerpt } from "../../lib/text.ts";
import { ACK, APPROVAL, type Request } from "./collection/index.ts";
import { isFromGate, shortId } from "./held.ts";
import type { Notices } from "./notices.ts";
import type { Requests } from "./requests.ts";
import { choicesOf, howToAnswer, inFull, isShownWhole } from "./wording.ts";

const MOST_LISTED = 30;
const NOTHING = "Nothing is waiting for you.";
const SCOPE = /^(once|chat|always)$/i;
const LIKE_AN_ID = /^(?=.*\d)(?=.*[a-z])([a-z\d]{5,7}|[a-z\d]{20,})$/i;

interface AnswerCommand extends Pick<Command, "name" | "usage" | "description"> {
  done: string;
  payloadOf(words: string, request: Request): Record<string, unknown>;
}

export function approvalCommands(
  { collection, whyClosed, checkAnswer }: Requests,
  notices: Notices,
  answered: () => Promise<void>,
): Command[] {
  const forOwner = { role: "owner", urgent: true } as const;

  const list: Command = {
    ...forOwner,
    name: "approvals",
    usage: "[id]",
    description: "List what is waiting for your answer, or show one request",
    readOnly: true,
    async execute(args) {
      if (!args) return listing(await collection.list({ limit: MOST_LISTED })) || NOTHING;
      const request = await collection.resolve(args);
      const next = request.state === "pending" ? howToAnswer(request) : `It is ${request.state}.`;
      return `${inFull(request)}\n\n${(await whyClosed(request)) ?? next}`;
    },
  };

  async function onlyOpen(name: string): Promise<Request> {
    const pending = (await collection.list()).filter((request) => isAnsweredBy(request, name));
    const reasons = await Promise.all(pending.map(whyClosed));
    const open = pending.filter((_, at) => !reasons[at]);
    const [only, other] = open;
    if (!only) throw new Error(reasons[0] ?? `No request is waiting for /${name}.`);
    if (other) {
      const some = listing(open.slice(0, MOST_LISTED));
      throw new Error(`${open.length} requests are open. Put an id after /${name}:\n${some}`);
    }
    if (name !== "approve" || isShownWhole(only)) return only;
    throw new Error(`That request is long. Read it all first: /approvals ${shortId(only.id)}`);
  }

  /** The request that the arguments name, or else the only open one, and the rest of the arguments. */
  async function requestNamedBy(name: string, args: string): Promise<[Request, string]> {
    const [id = "", words = ""] = args.split(/\s+(.*)/s);
    try {
      if (args && !SCOPE.test(args)) return [await collection.resolve(id), words];
    } catch (error) {
      // A mistyped id must not approve some other request.
      if (name === "approve" || LIKE_AN_ID.test(id)) throw error;
    }
    return [await onlyOpen(name), args];
  }

  function commandFor(how: AnswerCommand): Command {
    const { name, usage, description } = how;
    const execute: Command["execute"] = async (args, _session, { sender, messageId }) => {
      const [request, words] = await requestNamedBy(name, args);
      if (!isAnsweredBy(request, name)) {
        throw new Error(`That request takes another kind of answer: ${howToAnswer(request)}`);
      }
      const payload = how.payloadOf(words, request);
      await checkAnswer(request, payload);
      const isShownHere = await notices.isShownIn(request.id, sender, messageId);
      await collection.respond(request.id, payload, identityOf(sender));
      await answered();
      // No reply is needed where the request's own message is about to show the outcome.
      if (isShownHere) return "";
      return `${how.done} ${shortId(request.id)}${payload.scope ? ` (${payload.scope})` : ""}.`;
    };
    return { ...forOwner, name, usage, description, execute };
  }

  return [list, ...ANSWERS.map(commandFor)];
}

const ANSWERS: AnswerCommand[] = [
  {
    name: "approve",
    usage: "[id] [chat|always]",
    description: "Say yes to a request: once, for this chat, or always",
    done: "Approved",
    payloadOf(words, request) {
      if (!SCOPE.test(words) || !isFromGate(request))
        return { decision: "approve", comment: words || undefined };
      const scope = words.toLowerCase();
      return { decision: "approve", scope: scope === "once" ? undefined : scope };
    },
  },
  {
    name: "reject",
    usage: "[id] [reason]",
    description: "Say no to a request",
    done: "Rejected",
    payloadOf: (words) => ({ decision: "reject", comment: words || undefined }),
  },
  {
    name: "revise",
    usage: "[id] <what to change>",
    description: "Send a request back",
    done: "Sent back",
    payloadOf(words) {
      if (!words) throw new Error("Say what to change, after the id.");
      return { decision: "revise", comment: words };
    },
  },
  {
    name: "answer",
    usage: "[id] <words>",
    description: "Answer a question",
    done: "Answered",
    payloadOf(words, request) {
      if (request.response_type === ACK) return { message: words || undefined };
      if (!words) throw new Error("Give your answer, after the id.");
      return { answer: choicesOf(request)[Number(words) - 1] ?? words };
    },
  },
];

function isAnsweredBy({ response_type }: Request, command: string): boolean {
  return (response_type === APPROVAL) !== (command === "answer");
}

function listing(requests: Request[]): string {
  const summary = ({ title, body, message }: Request) => excerpt(`${title} ${body || message}`, 70);
  return columns(requests.map((request) => [shortId(request.id), summary(request)]));
}
