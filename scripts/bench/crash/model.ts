// A model with no memory. It acts on the labels in a request, so work that the server has lost or
// repeated shows in what it is asked to do.
import { randomUUID } from "node:crypto";
import type { RequestListener } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

const THINKING_MS = 50;
const LABEL = /\b(?:chat|ask|team|cron|work|report)-\d+/g;
const OUTCOME = /(?<=<answer-from-owner request=")\w+/g;

interface Block {
  type: string;
  text?: string;
  input?: object;
  content?: Block[];
}
interface Message {
  role: string;
  content: Block[];
}

/** `started` gains the number of each teammate that is known to have been started. */
export function fakeModel(started: Set<string>): RequestListener {
  return async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    const { messages }: { messages: Message[] } = Object(body);
    const spawned = JSON.stringify(messages).matchAll(/(?<=mate)\d+(?= has started)/g);
    for (const [number] of spawned) started.add(number);
    for (const label of labelsIn(messages)) {
      if (label.startsWith("work-")) started.add(label.slice("work-".length));
    }
    await setTimeout(THINKING_MS);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(framesOf(nextStep(messages)));
  };
}

function blocksOf(messages: Message[], role: string): Block[] {
  return messages.filter((each) => each.role === role).flatMap(({ content }) => content);
}

function labelsIn(messages: Message[]): string[] {
  return blocksOf(messages, "user").flatMap(({ text = "" }) => [
    ...(text.match(LABEL) ?? []),
    ...(text.match(OUTCOME) ?? []).map((id) => `outcome-${id}`),
  ]);
}

/** Makes each label's call once, whatever comes of it, and then answers all that are open. */
function nextStep(messages: Message[]) {
  const own = blocksOf(messages, "assistant");
  const said = new Set(own.flatMap(({ text }) => text?.split(" ") ?? []));
  const called = new Set(own.map(({ input }) => JSON.stringify(input)));
  const open = labelsIn(messages).filter((label) => !said.has(answerTo(label)));
  const call = open.map(callFor).find((each) => each && !called.has(JSON.stringify(each.input)));
  return call ?? (open.map(answerTo).join(" ") || "Nothing is new.");
}

function answerTo(label: string): string {
  return label.startsWith("work-") ? label.replace("work", "report") : `done:${label}`;
}

function callFor(label: string): { name: string; input: object } | undefined {
  const [kind = "", number] = label.split("-");
  if (kind === "ask") return { name: "mark", input: { label } };
  if (kind === "team") {
    return { name: "team_spawn", input: { name: `mate${number}`, prompt: `work-${number}` } };
  }
  if (!["chat", "cron", "work"].includes(kind)) return undefined;
  return { name: "bash", input: { command: `echo ${label} >> ran; sleep 0.1` } };
}

function framesOf(step: ReturnType<typeof nextStep>): string {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const isText = typeof step === "string";
  const content_block = isText
    ? { type: "text", text: "" }
    : { type: "tool_use", id: `call_${randomUUID()}`, name: step.name, input: {} };
  const delta = isText
    ? { type: "text_delta", text: step }
    : { type: "input_json_delta", partial_json: JSON.stringify(step.input) };
  const events = [
    { type: "message_start", message: { role: "assistant", model: "fake", content: [], usage } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: isText ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}
