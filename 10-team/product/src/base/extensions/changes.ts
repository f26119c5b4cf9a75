// The `session_before_*` events, by which an extension stops a change to a session, or makes it.

import type { AgentEvent } from "../../../../src/core/events.ts";
import { piContext } from "../../compat/pi-session.ts";
import { type Before, CancelledError, type Change, type Instead } from "../../core/changes.ts";
import type { Events } from "./events.ts";
import type { Host } from "./host.ts";
import type { InSession } from "./visits.ts";

type Of<Type> = Extract<Change, { type: Type }>;

export function beforeIn(host: Host, scope: InSession): Before {
  return async (change) => {
    const instead: Instead = {};
    let cancelled = false;
    function heed(result?: { cancel?: boolean }): boolean {
      cancelled = result?.cancel ?? false;
      return cancelled;
    }

    await host.visits.caughtUp(scope);
    if (change.type === "switch") {
      const { reason, target } = change;
      await host.emit(
        "session_before_switch",
        scope,
        () => ({ reason, targetSessionFile: target }),
        heed,
      );
    } else if (change.type === "fork") {
      const event = () => ({ entryId: change.entryId ?? "", position: change.position });
      await host.emit("session_before_fork", scope, event, heed);
    } else if (change.type === "tree") {
      await host.emit(
        "session_before_tree",
        scope,
        () => treeEvent(host, scope, change),
        (result) => {
          instead.summary = result?.summary?.summary ?? instead.summary;
          instead.focus = result?.customInstructions ?? instead.focus;
          instead.label = result?.label ?? instead.label;
          return heed(result);
        },
      );
    } else {
      await host.emit(
        "session_before_compact",
        scope,
        () => compactEvent(host, scope, change),
        (result) => {
          const { summary, firstKeptEntryId } = result?.compaction ?? instead;
          Object.assign(instead, { summary, firstKeptEntryId });
          return heed(result);
        },
      );
    }
    const fromExtension = instead.summary !== undefined;
    host.visits.of(scope.session).change = { ...change, cancelled, fromExtension };
    if (cancelled) throw new CancelledError("An extension has cancelled that.");
    return host.filtered(instead, scope.session);
  };
}

function treeEvent(
  host: Host,
  { session, signal }: InSession,
  change: Of<"tree">,
): Events["session_before_tree"] {
  const kept = new Set(session.branch(change.leafId));
  const branch = session.branch();
  const left = branch.filter((entry) => !kept.has(entry));
  const preparation = {
    targetId: change.targetId,
    oldLeafId: session.leafId,
    commonAncestorId: branch.findLast((entry) => kept.has(entry))?.id ?? null,
    entriesToSummarize: left.flatMap(host.shapes(session).entries),
    userWantsSummary: change.wantsSummary,
  };
  return { preparation, signal };
}

function compactEvent(
  host: Host,
  { session, signal }: InSession,
  change: Of<"compact">,
): Events["session_before_compact"] {
  const { reason, firstKeptEntryId, tokensBefore, focus } = change;
  const shapes = host.shapes(session);
  const head = change.head.flatMap(piContext(session, shapes));
  const preparation = {
    firstKeptEntryId,
    tokensBefore,
    previousSummary: head.find((message) => message.role === "compactionSummary")?.summary,
    messagesToSummarize: head.filter(({ role }) => role !== "compactionSummary"),
    turnPrefixMessages: [],
  };
  const branchEntries = session.branch().flatMap(shapes.entries);
  const why = { reason, willRetry: reason === "overflow" };
  return { ...why, preparation, branchEntries, customInstructions: focus || undefined, signal };
}

export function compactionEnded(
  host: Host,
  scope: InSession,
  event: Extract<AgentEvent, { type: "compaction_end" }>,
): void {
  const { reason, result, errorMessage } = event;
  const { cancelled = false, fromExtension = false } = host.visits.of(scope.session).change ?? {};
  const compactionEntry = scope.session
    .view()
    .entries.findLast((entry) => entry.type === "compaction");
  if (result && compactionEntry) {
    const about = { reason, willRetry: reason === "overflow", fromExtension };
    host.visits.tell(scope, "session_compact", { ...about, compactionEntry });
  } else {
    const about = { reason, willRetry: false, aborted: event.aborted || cancelled };
    host.visits.tell(scope, "session_compact_failed", { ...about, errorMessage });
  }
}
