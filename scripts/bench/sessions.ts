// What many sessions add to a listing, and what a long one adds to resuming it and replying.
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, medians, report, timeNode } from "./measure.ts";

const WORDS = "Cucumbers, dill, salt and water make a pickle. ".repeat(8);

export async function sessions({ launchers, scratch }: Bench): Promise<void> {
  const launcher = [...launchers.values()].at(-1) ?? "";

  function listing(count: number) {
    const workspace = join(scratch, `list-${count}`);
    for (let made = 0; made < count; made++) writeSession(workspace, randomUUID(), 40);
    return () => timeNode({ args: [launcher, "sessions", "-w", workspace], expect: "Cucumbers" });
  }

  function resuming(messages: number) {
    const workspace = join(scratch, `resume-${messages}`);
    const args = [launcher, "-w", workspace, "-c", "--practice", "-p", "hello"];
    mkdirSync(workspace);
    // A session this long would be summarised first, which is not what is being measured.
    writeFileSync(join(workspace, "config.user.yaml"), "compaction: { enabled: false }\n");
    return () => {
      writeSession(workspace, "long", messages);
      return timeNode({ args, expect: `sent ${(messages + 1).toLocaleString("en")} messages` });
    };
  }

  await compare("Listing sessions of 40 messages", "sessions", [1, 5000], listing);
  await compare("Resuming, and a practice reply", "messages", [2, 10_000, 100_000], resuming);
}

async function compare(
  title: string,
  unit: string,
  sizes: number[],
  jobFor: (size: number) => () => Promise<number>,
): Promise<void> {
  const times = await medians(sizes.map(jobFor), 5);
  console.log(title);
  for (const [index, time] of times.entries()) {
    const added = index === 0 ? "" : `+${(time - (times[0] ?? 0)).toFixed(0)} ms`;
    report(`${sizes[index]?.toLocaleString("en")} ${unit}`, time, added);
  }
}

function writeSession(workspace: string, id: string, messages: number): void {
  const timestamp = new Date().toISOString();
  const cwd = join(workspace, "files");
  const header = {
    type: "session",
    format: "brine",
    version: 1,
    id,
    timestamp,
    agent: "pickle",
    cwd,
  };
  const entries = Array.from({ length: messages }, (_, index) => {
    const content = [{ type: "text", text: WORDS }];
    const reply = { role: "assistant", content, model: "practice", stopReason: "end_turn" };
    const message = index % 2 === 0 ? { role: "user", content } : reply;
    const parentId = index === 0 ? null : String(index - 1);
    return { type: "message", message, id: String(index), parentId, timestamp };
  });
  mkdirSync(join(workspace, ".history"), { recursive: true });
  const lines = [header, ...entries].map((line) => `${JSON.stringify(line)}\n`);
  writeFileSync(join(workspace, ".history", `${id}.jsonl`), lines.join(""));
}
