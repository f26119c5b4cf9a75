// The model checks of `doctor --live`. They are four turns of one conversation, so each turn also
// shows that the server accepts its own earlier replies as history.

import { promptSize } from "../../core/prices.ts";
import { imageBlock } from "../../lib/image.ts";
import { count, excerpt } from "../../lib/text.ts";
import type { TestChat } from "../test-chat/open.ts";
import type { TestTurn } from "../test-chat/probe.ts";
import { TOOL_REQUEST, toolFault } from "../test-chat/tool-round.ts";
import type { Check, Say } from "./checks.ts";
import { COLOUR_NAMES, stripedImage } from "./test-image.ts";

/** If all goes well: one call for each check, and a second for the tool round. */
export const EXPECTED_CALLS = 5;
/** How servers say that a model takes only text. */
const TEXT_ONLY =
  /support|multi-?modal|vision|mmproj|unknown variant|must be a string|allowed values|text[- ]only/i;

export function modelChecks(chat: TestChat): Check[] {
  const { model } = chat.session.llm;
  // Every Claude model has a prompt cache and reads images. Other models may lack either.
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
    if (chat.request().tools.length === 0)
      return say.note("Not tried, as this agent has no tools.");
    const turn = await ask(say, TOOL_REQUEST);
    if (turn.error) return fail(say, turn.error);
    const fault = toolFault(turn);
    if (fault) say.fault(fault, "Choose another model, or turn on tool calls in its server.");
    else say.ok("The model called the test tool, and read its result");
  }

  async function cache(say: Say): Promise<void> {
    const { error } = await ask(say, "Without using any tool, reply with one word: done");
    if (error) return fail(say, error);
    // Only the first call of each turn shows whether the cache survives between turns.
    const [first, ...later] = turns.flatMap(({ replies }) => replies[0]?.usage ?? []);
    if (!first) return say.note("The server reports no token counts, so this is not known.");
    const hit = later.findLast(({ cacheRead }) => cacheRead > 0);
    if (hit) {
      const read = hit.cacheRead.toLocaleString("en");
      return say.ok(
        `A later turn read ${read} of its ${count(promptSize(hit), "token")} from the cache`,
      );
    }
    const fix =
      "Look for a gateway or an extension that changes each request. --trace-json shows what is sent.";
    if (later.some(({ cacheWrite }) => cacheWrite > 0)) {
      say.fault("Each turn pays to write the cache, and none reads it.", fix);
    } else if (!isClaude) {
      say.note("Nothing was read from a cache. This model may have none, or may not report it.");
    } else if (promptSize(first) < cacheMinimum(model)) {
      say.note(
        `Nothing was cached. ${count(promptSize(first), "token")} may be too few for this model.`,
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
    const block = await imageBlock(png, "The test image");
    const { error, reason, text } = await ask(say, request, block);
    if (error) {
      const isRefused = !reason || reason === "request" || reason === "not_found";
      if (isClaude || !isRefused || !TEXT_ONLY.test(error)) return say.fault(error);
      return say.note(`This model takes no images. ${error}`);
    }
    const named = text.toLowerCase().match(new RegExp(`\\b(${COLOUR_NAMES.join("|")})\\b`, "g"));
    if ([...new Set(named)].join() === colours.join()) {
      return say.ok("The model named the colours in a test image");
    }
    const wrong = `Shown ${colours.join(", ")}, it said "${excerpt(text, 120)}".`;
    if (!isClaude) return say.note(`This model does not seem to see images. ${wrong}`);
    say.fault(
      `The image did not reach the model. ${wrong}`,
      "Look for a gateway that drops images.",
    );
  }

  return Object.entries({ reply, tool: toolRound, cache, image }).map(([name, run]) => ({
    name,
    fix: "Follow the advice above. --trace-json shows each request.",
    run: (say) => (hasFailed ? say.note("Not tried, as an earlier call failed.") : run(say)),
  }));
}

/** A Claude model is sure to cache a request of at least this many tokens. */
function cacheMinimum(model: string): number {
  return /-4[-.][56]\b/.test(model) ? 4096 : 2048;
}
