// PROFILER_ENABLED: after each turn, a line on where its time went.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";

export default defineFeature({ variables: ["PROFILER_ENABLED"], start: profiler });

interface Profile {
  started: number;
  spent: Map<string, { milliseconds: number; times: number }>;
}

function profiler({ env, now, terminal }: App): Feature {
  /** The turns that are being profiled. */
  const profiles = new WeakMap<Session, Profile>();
  const clock = () => now().getTime();

  function charge(session: Session, label: string, more: number): void {
    const spent = profiles.get(session)?.spent;
    const { milliseconds = 0, times = 0 } = spent?.get(label) ?? {};
    spent?.set(label, { milliseconds: milliseconds + more, times: times + 1 });
  }

  function timed<Result>(session: Session, label: string, work: () => Promise<Result>) {
    if (!profiles.has(session)) return work();
    const started = clock();
    return work().finally(() => charge(session, label, clock() - started));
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
      if (event.type === "agent_start" && /^(true|1|yes|on)$/i.test(env.PROFILER_ENABLED ?? ""))
        profiles.set(session, { started: clock(), spent: new Map() });
      if (event.type === "auto_retry_start") charge(session, "waiting", event.delayMs);
      const profile = event.type === "agent_end" && profiles.get(session);
      if (!profile) return;
      profiles.delete(session);
      terminal.screen.note(report(profile));
    },
  };
}
