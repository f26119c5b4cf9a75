// The ways into a server other than its terminal: a stand-in for Telegram, and its HTTP API.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fakeTelegram } from "../bench/crash/telegram.ts";
import type { Run } from "./run.ts";
import type { Telegram } from "./script.ts";

export async function telegram(run: Run, people: Record<string, number>): Promise<Telegram> {
  const fake = fakeTelegram();
  run.env.TELEGRAM_URL = await run.serve(fake.listener);
  const add = (direction: "in" | "out", who: string, text: string) =>
    run.timeline.add({ type: "message", via: "telegram", direction, who, text });

  let shown = 0;
  run.poll = () => {
    for (const { chat, text } of fake.replies.slice(shown)) {
      add("out", Object.keys(people).find((who) => String(people[who]) === chat) ?? chat, text);
    }
    shown = fake.replies.length;
  };
  return {
    async send(who, text) {
      const isUp = () => run.printed.some((line) => line.startsWith("telegram is up"));
      await run.until("the server to reach Telegram", isUp);
      await add("in", who, text);
      fake.say(String(people[who]), text);
      await run.until("the server to acknowledge a message", () => fake.unacknowledged() === 0);
    },
    replies(who) {
      const own = fake.replies.filter(({ chat }) => chat === String(people[who]));
      return own.map(({ text }) => text);
    },
  };
}

export async function post(run: Run, body: object, withToken: boolean) {
  const add = (direction: "in" | "out", text: string) =>
    run.timeline.add({ type: "message", via: "http", direction, who: "client", text });
  const address = /^listening on (\S+)/m.exec(run.printed.join(""))?.[1];
  if (!address) throw new Error("The program is not serving its API.");
  const token = readFileSync(join(run.workspace, ".state/api-token"), "utf8").trim();
  const headers = new Headers({ "content-type": "application/json" });
  if (withToken) headers.set("authorization", `Bearer ${token}`);

  const json = JSON.stringify(body);
  await add("in", `POST /chat, ${withToken ? "with the token" : "with no token"}\n${json}`);
  const answer = { status: 0, text: "" };
  let isOver = false;
  const answered = fetch(`${address}/chat`, { method: "POST", headers, body: json })
    .then(async (response) => {
      Object.assign(answer, { status: response.status, text: await response.text() });
    })
    .finally(() => (isOver = true));
  // Waiting through the run lets a failure elsewhere end the wait.
  const isQuiet = () => isOver && run.timeline.busy.size === 0;
  await Promise.all([answered, run.until("the API to answer", isQuiet)]);
  await add("out", `${answer.status}\n${answer.text}`);
  return answer;
}
