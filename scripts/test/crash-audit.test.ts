import { expect, test } from "vitest";
import { audit } from "../bench/crash/audit.ts";

const said = (...texts) => texts.map((text) => ({ chat: "11", text }));
const ANSWERS = ["done:chat-1", "done:ask-2", "done:outcome-a", "done:cron-3", "done:report-4"];
const without = (answer) => ({ replies: said(...ANSWERS.filter((each) => each !== answer)) });

function broken(changes) {
  const found = audit({
    messages: said("chat-1", "ask-2"),
    replies: said(...ANSWERS),
    jobs: ["cron-3"],
    teammates: new Set(["4"]),
    approved: new Set(["a"]),
    ran: ["chat-1", "ask-2"],
    unreadable: [],
    ...changes,
  });
  return Object.keys(found).filter((promise) => found[promise].length > 0);
}

test("the crash audit passes a sound run, and one in which a reply came twice", () => {
  expect(broken({})).toEqual([]);
  expect(broken({ replies: said(...ANSWERS, "done:chat-1") })).toEqual([]);
});

test.each([
  ["messages unanswered", without("done:chat-1")],
  ["answers out of order", { replies: said(...ANSWERS.toReversed()) }],
  ["sessions unreadable", { unreadable: ["A damaged line"] }],
  ["approved calls run twice", { ran: ["ask-2", "ask-2"] }],
  ["other calls run twice", { ran: ["chat-1", "chat-1"] }],
  ["approvals with no outcome", without("done:outcome-a")],
  ["jobs with no result", without("done:cron-3")],
  ["teammates with no report", without("done:report-4")],
])("the crash audit finds %s", (promise, changes) => {
  expect(broken(changes)).toEqual([promise]);
});
