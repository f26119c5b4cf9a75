// Puts what the probe reports and what the model is sent together, as the events of a recording.
import { analyse, textOf } from "./blocks.ts";
import type { Message, Round } from "./probe.ts";
import type { DemoEvent, ModelCall, RequestBody } from "./recording.ts";
import type { Screen } from "./screen.ts";

export class Timeline {
  readonly events: DemoEvent[] = [];
  /** The speaker of each turn that has ended. */
  readonly ended: string[] = [];
  /** The sessions that are in the middle of a turn. */
  readonly busy = new Set<string>();
  readonly #screen: Screen;
  readonly #cache = new Set<string>();
  readonly #conversations = new Map<string, ModelCall>();
  readonly #rounds = new Map<string, { lines: ModelCall["lines"]; call?: ModelCall }>();

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  add(event: DemoEvent): Promise<void> {
    const last = this.events.at(-1);
    if (event.type === "printed" && last?.type === "printed" && last.stream === event.stream) {
      last.text += event.text;
    } else {
      this.events.push(event);
    }
    return this.#screen.show(event);
  }

  calls(speaker?: string): ModelCall[] {
    const calls = this.events.filter((event) => event.type === "call");
    return calls.filter((call) => speaker === undefined || call.speaker === speaker);
  }

  addLine(round: Round, file: string, line: number): void {
    const { lines } = this.#stateOf(round);
    lines[file] = [...new Set(lines[file]).add(line)].sort((a, b) => a - b);
  }

  addCall(request: RequestBody, madeIn: Round | undefined, answered: boolean): ModelCall {
    // A summary or a reflection may be asked for during a round, but it is not that round's call.
    const aside = asideOf(request);
    const round = aside ? undefined : madeIn;
    if (!aside && !round) throw new Error("A model call came from outside the traced loop.");
    const speaker = aside ?? speakerOf(round);
    const key = round?.session ?? crypto.randomUUID();
    const previous = this.#conversations.get(key);
    const call: ModelCall = {
      type: "call",
      purpose: aside ?? (round?.sender?.delegate ? "helper" : "turn"),
      speaker,
      conversation: previous?.conversation ?? this.#conversations.size + 1,
      round: round?.number ?? null,
      request,
      ...analyse(request, previous?.request, this.#cache, answered),
      reply: null,
      results: [],
      lines: round ? this.#stateOf(round).lines : {},
    };
    this.#conversations.set(key, call);
    if (round) this.#stateOf(round).call = call;
    this.add(call);
    return call;
  }

  /** A message that the loop has stored in its session. */
  addMessage(round: Round, message: Message): void {
    const { call } = this.#stateOf(round);
    if (message.role === "assistant") {
      const { content, stopReason } = message;
      if (call) {
        call.reply = { content, stopReason };
        this.#screen.reply(call);
      }
      if (stopReason === "tool_use" && content.some(({ type }) => type === "tool_use")) return;
      this.busy.delete(round.session);
      this.ended.push(speakerOf(round));
      return;
    }
    for (const block of message.content) {
      if (block.type !== "tool_result" || !call) continue;
      const uses = call.reply?.content.filter((each) => each.type === "tool_use");
      const tool = uses?.find(({ id }) => id === block.tool_use_id)?.name ?? "";
      const isError = block.is_error ?? false;
      const result = { id: block.tool_use_id, tool, text: textOf([block]), isError };
      call.results.push(result);
      this.#screen.result(call, result);
    }
  }

  #stateOf({ id, session }: Round) {
    if (!this.#rounds.has(id)) this.busy.add(session);
    const state = this.#rounds.get(id) ?? { lines: {} };
    this.#rounds.set(id, state);
    return state;
  }
}

function speakerOf(round: Round | undefined): string {
  const { delegate, schedule } = round?.sender ?? {};
  if (delegate) return delegate.member?.name ?? "subagent";
  return schedule ? "cron" : "chat";
}

/** Only its prompt says what such a request is for. */
function asideOf({ system }: RequestBody): "summary" | "reflection" | undefined {
  if (textOf(system).startsWith("You write the notes")) return "summary";
  return textOf(system).startsWith("You keep an assistant's memory") ? "reflection" : undefined;
}
