// From launch to the prompt, for each step, against a Node that does nothing.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, medians, report, timeNode } from "./measure.ts";
import { atMost } from "./targets.ts";

const AS_TERMINAL = "process.stdin.isTTY = process.stdout.isTTY = true;";

export async function startUp({ launchers, scratch }: Bench): Promise<void> {
  const preload = join(scratch, "terminal.cjs");
  writeFileSync(preload, AS_TERMINAL);
  const jobs = [...launchers].map(([step, launcher]) => () => {
    return timeNode({
      args: ["--require", preload, launcher, "chat", "-w", join(scratch, step)],
      // Nothing is sent. The key is there so that the start is the one that a real chat has.
      env: { ANTHROPIC_API_KEY: "unused" },
      expect: "you>",
      untilSeen: true,
    });
  });
  const idle = () => timeNode({ args: ["-e", "0"], expect: "" });
  const [bare = 0, ...times] = await medians([idle, ...jobs], 11);

  console.log("To the prompt");
  report("node -e 0", bare);
  for (const [index, step] of [...launchers.keys()].entries()) {
    const time = times[index] ?? 0;
    report(step, time, atMost(time / bare, 8, "×"));
  }
}
