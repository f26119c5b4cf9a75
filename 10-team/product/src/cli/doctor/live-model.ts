// The live checks of a model. They are four turns of one conversation, so each turn also shows that
// the server takes back what it sent in the earlier ones.
import { imageBlock } from "../../lib/image.ts";
import { count, excerpt } from "../../lib/text.ts";
import type { Check, Say } from "./checks.ts";
import { type TestChat, type TestTurn, TOOL_NAME } from "./probe.ts";
import { COLOUR_NAMES, stripedImage } from "./test-image.ts";

/** If all goes well: one call for each check, and a second for the tool round. */
export const EXPECTED_CALLS = 5;
/** How servers say that a model takes only text. */
const TEXT_ONLY =
  /support|multi-?modal|vision|mmproj|unknown variant|must be a string|allowed values|text[- ]only/i;

const TOOL_REQUEST = `This is a test. Call ${TOOL_NAME} with the word "brine", and use no other tool. Then reply with the code that it returns.`;

/** Returns what went wrong in one tool round, if anything. */
export async function tryToolRound(chat: TestChat): Promise<string | undefined> {
  const turn = await chat.ask(TOOL_REQUEST);
  return turn.error ?? toolFault(turn);
}

function toolFault({ code, text }: TestTurn): string | undefined {
  const advice = "Brine needs a model and a server that support tool calls.";
  if (!code) return `The model did not call the test tool, and said ${quoted(text)} ${advice}`;
  if (text.replace(/\D/g, "").includes(code)) return undefined;
  return `The model called the test tool, but did not repeat its result. It said ${quoted(text)} ${advice}`;
}

export function modelChecks(chat: TestChat, hasTools: boolean): Check[] {
  const { model } = chat.llm;
  // Claude models are known to cache and to see. Of any other model, to lack either is no fault.
  const isClaude = /claude/i.test(model);
  const turns: TestTurn[] = [];
  let hasFailed = false;

  async function ask(say: Say, ...message: Parameters<TestChat["ask"]>): Promise<TestTurn> {
    const turn = await chat.ask(...message);
    turns.push(turn);
    const [retried] = turn.retried;
    if (retried && !turn.error) say.warning(`A call worked only when tried again. ${retried}`);
    return turn;
  }

  /** A failed call ends the conversation, as any later one would repeat its cause. */
  function fail(say: Say, error: string): void {
    hasFailed = true;
    say.fault(error);
  }

  async function reply(say: Say): Promise<void> {
    const request = "This is a test. Without using any tool, count from one to twenty in words.";
    const { error, pieces } = await ask(say, request);
    if (error) return fail(say, error);
    if (pieces > 1) return say.ok(`${model} streamed a reply in ${pieces} pieces`);
    say.note(`${model} sent its reply in one piece, so long replies may be slow to appear.`);
  }

  async function toolRound(say: Say): Promise<void> {
    if (!hasTools) return say.note("Not tried, as this agent has no tools.");
    const turn = await ask(say, TOOL_REQUEST);
    if (turn.error) return fail(say, turn.error);
    const fault = toolFault(turn);
    if (fault) say.fault(fault, "Choose another model, or turn on tool calls in its server.");
    else say.ok("The model called the test tool, and read its result");
  }

  async function cache(say: Say): Promise<void> {
    const { error } = await ask(say, "Without using any tool, reply with one word: done");
    if (error) return fail(say, error);
    // Only a turn's first call shows that the cache outlasts a turn.
    const [first, ...later] = turns.flatMap(({ replies }) => replies[0]?.usage ?? []);
    if (!first) return say.note("The server reports no token counts, so this is not known.");
    const hit = later.findLast(({ cacheRead }) => cacheRead > 0);
    if (hit) {
      const read = hit.cacheRead.toLocaleString("en");
      return say.ok(
        `A later turn read ${read} of its ${count(sizeOf(hit), "token")} from the cache`,
      );
    }
    const fix =
      "Look for a gateway or an extension that changes each request. --trace-json shows what is sent.";
    if (later.some(({ cacheWrite }) => cacheWrite > 0)) {
      say.fault("Each turn pays to write the cache, and none reads it.", fix);
    } else if (!isClaude) {
      say.note("Nothing was read from a cache. This model may have none, or may not report it.");
    } else if (sizeOf(first) < surelyCached(model)) {
      say.note(
        `Nothing was cached. ${count(sizeOf(first), "token")} may be too few for this model.`,
      );
    } else {
      say.fault(
        "Nothing was cached, though Claude models can cache. Each turn pays in full for the whole conversation.",
        "Use the anthropic or openrouter provider, with no gateway that drops cache_control.",
      );
    }
  }

  async function image(say: Say): Promise<void> {
    const { png, colours } = stripedImage();
    const request = `Without using any tool, name the colours of this image's stripes from left to right. Choose from: ${COLOUR_NAMES.join(", ")}. Reply with only those English words.`;
    const { error, reason, text } = await ask(
      say,
      request,
      await imageBlock(png, "The test image"),
    );
    if (error) {
      const isRefused = !reason || reason === "request" || reason === "not_found";
      if (isClaude || !isRefused || !TEXT_ONLY.test(error)) return say.fault(error);
      return say.note(`This model takes no images. ${error}`);
    }
    const named = text.toLowerCase().match(new RegExp(`\\b(${COLOUR_NAMES.join("|")})\\b`, "g"));
    if ([...new Set(named)].join() === colours.join()) {
      return say.ok("The model named the colours in a test image");
    }
    const wrong = `Shown ${colours.join(", ")}, it said ${quoted(text)}`;
    if (!isClaude) return say.note(`This model does not seem to see images. ${wrong}`);
    say.fault(
      `The image did not reach the model. ${wrong}`,
      "Look for a gateway that drops images.",
    );
  }

  return Object.entries({ reply, tool: toolRound, cache, image }).map(([name, run]) => ({
    name,
    fix: "Do as it says. With --trace-json, each request is shown.",
    run: (say) => (hasFailed ? say.note("Not tried, as an earlier call failed.") : run(say)),
  }));
}

/** A request of this many tokens is not below a Claude model's minimum for caching. */
function surelyCached(model: string): number {
  return /-4[-.][56]\b/.test(model) ? 4096 : 2048;
}

function sizeOf(used: { input: number; cacheRead: number; cacheWrite: number }): number {
  return used.input + used.cacheRead + used.cacheWrite;
}

function quoted(text: string): string {
  return `"${excerpt(text, 120)}".`;
}
