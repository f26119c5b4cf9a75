// The JSON list that reflection and the dream ask for, as models really write it.
import { expect, test } from "vitest";
import * as z from "zod";
import { call } from "../../../../test/support/fake-api.ts";
import { listIn } from "../list-in-reply.ts";
import { household, learner } from "./learner.ts";

const item = z.object({ text: z.string(), turn: z.number(), from: z.array(z.string()).optional() });
const ONE = { text: "Likes [tea] and ``` {x}", turn: 1 };
const LIST = JSON.stringify([ONE]);

test.each([
  `From turn [1]: ${LIST} (see [2])`,
  `I would return [] if there were none.\n\`\`\`json\n${LIST}\n\`\`\`\n- [ ] done`,
  `<think>\n[{"text": "draft"\n</think>${LIST}`,
  `A draft:\n[{"text":"x","turn":2}]\nBetter:\n${LIST}`,
  `Each is like {"text": "…"}:\r\n${LIST}\r\n`,
  `{"observations": ${LIST}}`,
  JSON.stringify(ONE),
  `[${JSON.stringify({ ...ONE, turn: "1", from: null })},]`,
])("the list is found in %j", (reply) => {
  expect(listIn(reply, item)).toEqual([ONE]);
});

test.each(["[]", "Nothing in [1], so: []", '{"items": []}'])("%j is an empty list", (reply) => {
  expect(listIn(reply, item)).toEqual([]);
});

test.each([
  '[{"text":"a","turn":1,"from":[]},{"text":"b',
  'Not [] but [{"text": 1.5}]',
  '{"text":"no turn","from":[]}',
  "See [1].",
])("%j holds no list, and is not taken for an empty one", (reply) => {
  expect(listIn(reply, item)).toBeUndefined();
});

test("reflection learns from a reply with remarks in brackets", async () => {
  const home = await household();
  home.api.learner = (request) => `Turn [1] says something. ${learner(request)} [end]`;
  home.api.script([call("reflect")]);
  await home.say(["I keep bees."]);
  expect(home.api.results()[0].text).toBe("Observed: I keep bees.");
});
