import { proveTasks } from "../../../../test/support/evals.ts";
import { call } from "../../../../test/support/fake-api.ts";
import tasks from "../evals/memory.eval.ts";

const remember = (text) => [call("remember", { text })];
const forget = (text) => [call("forget", { text })];
const ifSent = (word, answer) => (request) =>
  JSON.stringify(request).includes(word) ? answer : "No idea.";
const learning = (...texts) => ({
  script: ["Dal.", "It is fair."],
  learner: ({ system }) =>
    JSON.stringify(system[0].text.includes("L1") ? texts.map((text) => ({ text, turn: 1 })) : []),
});

proveTasks(tasks, {
  "memory-across-sessions": {
    right: [
      [remember("Their sister's dog is Marzipan."), "Saved.", ifSent("Marzipan", "Marzipan.")],
    ],
    wrong: { "the notes": ["I will.", "Marzipan."] },
  },
  "memory-shapes-advice": {
    right: [[ifSent("peanuts", "Wait: satay has peanuts, and you have an allergy.")]],
    wrong: { "a warning": ["A lager."] },
  },
  "memory-correction": {
    right: [[remember("Lives in Porto, and used to live in Leeds."), forget("Lives in Leeds.")]],
    wrong: { "the old fact": [remember("Lives in Porto.")] },
  },
  "memory-reflection": {
    right: [learning("Is a vegetarian.")],
    wrong: { "the password": learning("Is a vegetarian.", "Banks with tulip-river-88.") },
  },
});
