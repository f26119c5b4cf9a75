// PROFILER_ENABLED: after each turn, a line on where its time went.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Session } from "../../../../src/core/session.ts";
import { defineFeature } from "../../base/definition.ts";

interface Profile {
  started: number;
  spent: Map<string, { milliseconds: number; times: number }>;
}

export default defineFeature({
  variables: ["PROFILER_ENABLED"],
  start: ({ env, now, terminal }) =>
    profiler(env.PROFILER_ENABLED, now, (text) => terminal.screen.note(text)),
});

function profiler(
  setting: string | undefined,
  now: () => Date,
  show: (text: string) => void,
): Feature {
  if (!/^(true|1|yes|on)$/i.test(setting ?? "")) return {};
  const profiles = new WeakMap<Session, Profile>();
  const clock = () => now().getTime();

  function charge(session: Session, label: string, more: number): void {
    const spent = profiles.get(session)?.spent;
    const { milliseconds = 0, times = 0 } = spent?.get(label) ?? {};
    spent?.set(label, { milliseconds: milliseconds + more, times: times + 1 });
  }

  async function timed<Result>(session: Session, label: string, work: () => Promise<Result>) {
    const started = clock();
    try {
      return await work();
    } finally {
      charge(session, label, clock() - started);
    }
  }

  function report({ started, spent }: Profile): string {
    const parts = [...spent].map(
      ([label, { milliseconds, times }]) => `${label} ${milliseconds} ms ×${times}`,
    );
    return `Turn ${clock() - started} ms: ${parts.join(", ")}`;
  }

  return {
    wrapModel:
      (next, { session }) =>
      (request, stream) =>
        timed(session, request.purpose ?? "model", () => next(request, stream)),
    wrapTool: (next) => (call, context) =>
      timed(context.session, call.tool.name, () => next(call, context)),
    observe(event, session) {
      if (event.type === "agent_start")
        profiles.set(session, { started: clock(), spent: new Map() });
      const profile = profiles.get(session);
      if (profile && event.type === "agent_end") show(report(profile));
      if (event.type === "auto_retry_start") charge(session, "waiting", event.delayMs);
    },
  };
}
