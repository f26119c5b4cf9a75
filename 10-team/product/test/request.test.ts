import * as fc from "fast-check";
import { expect, test } from "vitest";
import { userMessage } from "../../src/core/messages.ts";
import { stamped } from "../src/core/thinking.ts";
import { buildRequest } from "../src/engine/request.ts";
import { withCacheMarks } from "../src/providers/cache-marks.ts";
import { refusalOf, signed } from "./support/api-rules.ts";
import { text, thinking } from "./support/fake-api.ts";
import { histories } from "./support/histories.ts";

const llm = { model: "claude-sonnet-5-6", max_tokens: 100 };

function requestFor(messages, system = "Be kind.") {
  return buildRequest({
    session: { llm, context: messages.map((message) => ({ message })) },
    system,
    tools: [],
  });
}

function bodyOf(request) {
  return JSON.parse(JSON.stringify({ ...llm, ...withCacheMarks(request) }));
}

test("any history gives a valid request, at every point in it", async () => {
  const property = fc.property(histories, (history) => {
    const messages = [];
    for (const message of history) {
      const request = requestFor(messages);
      expect(refusalOf(bodyOf(request))).toBeUndefined();
      if (message.role === "user") messages.push(message);
      else
        messages.push(
          stamped({ ...message, content: signed(bodyOf(request), message.content) }, request),
        );
    }
    const before = structuredClone(messages);
    const last = requestFor([...messages, userMessage("the last word")]);
    expect(refusalOf(bodyOf(last))).toBeUndefined();
    expect(last.messages.at(-1).content.at(-1).text).toBe("the last word");
    expect(messages).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("thinking stays valid however the prompt and the history change under it", async () => {
  const change = fc.record({
    system: fc.constantFrom("A", "A", "B"),
    thinks: fc.boolean(),
    lose: fc.option(fc.nat(12), { freq: 2 }),
  });
  const property = fc.property(fc.array(change, { maxLength: 10, size: "max" }), (changes) => {
    const messages = [];
    for (const [turn, { system, thinks, lose }] of changes.entries()) {
      if (lose !== null) messages.splice(lose, 1);
      messages.push(userMessage(`question ${turn}`));
      const request = requestFor(messages, system);
      expect(refusalOf(bodyOf(request))).toBeUndefined();

      const content = signed(bodyOf(request), thinks ? [thinking(), text("a")] : [text("a")]);
      messages.push(stamped({ role: "assistant", content, stopReason: "end_turn" }, request));
      expect(requestFor(messages, system).messages.at(-2).content).toEqual(content);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a blank system prompt is not sent", () => {
  expect(bodyOf(requestFor([userMessage("hi")], " \n"))).not.toHaveProperty("system");
});
