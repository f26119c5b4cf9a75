// The `session_before_*` events, with which an extension cancels or alters a change to a session.

import type { AgentEvent } from "../../../../src/core/events.ts";
import { piContext } from "../../compat/pi-session.ts";
import { type Before, CancelledError, type Change, type Instead } from "../../core/changes.ts";
import type { Host } from "./host.ts";
import type { SessionScope } from "./sessions.ts";

type CompactionEnd = Extract<AgentEvent, { type: "compaction_end" }>;
type Of<Type> = Extract<Change, { type: Type }>;

export function beforeHook(host: Host, scope: SessionScope): Before {
  return async (change) => {
    const instead: Instead = {};
    let cancelled = false;
    function isCancelled(result?: { cancel?: boolean }): boolean {
      cancelled = result?.cancel ?? false;
      return cancelled;
    }

    await host.sessions.drain(scope);
    if (change.type === "switch") {
      const event = { reason: change.reason, targetSessionFile: change.target };
      await host.emit("session_before_switch", scope, event, isCancelled);
    } else if (change.type === "fork") {
      const event = { entryId: change.entryId ?? "", position: change.position };
      await host.emit("session_before_fork", scope, event, isCancelled);
    } else if (change.type === "tree") {
      const event = () => treeEvent(host, scope, change);
      await host.emit("session_before_tree", scope, event, (result) => {
        instead.summary = result?.summary?.summary ?? instead.summary;
        instead.focus = result?.customInstructions ?? instead.focus;
        instead.label = result?.label ?? instead.label;
        return isCancelled(result);
      });
    } else {
      const event = () => compactEvent(host, scope, change);
      await host.emit("session_before_compact", scope, event, (result) => {
        const { summary, firstKeptEntryId } = result?.compaction ?? instead;
        Object.assign(instead, { summary, firstKeptEntryId });
        return isCancelled(result);
      });
    }
    const fromExtension = instead.summary !== undefined;
    host.sessions.of(scope.session).change = { ...change, cancelled, fromExtension };
    if (cancelled) throw new CancelledError("An extension has cancelled that.");
    return host.redacted(instead, scope.session);
  };
}

function treeEvent(host: Host, { session, signal }: SessionScope, change: Of<"tree">) {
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

function compactEvent(host: Host, { session, signal }: SessionScope, change: Of<"compact">) {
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

export function compactionEnded(host: Host, scope: SessionScope, event: CompactionEnd): void {
  const { reason, result, errorMessage } = event;
  const { cancelled = false, fromExtension = false } = host.sessions.of(scope.session).change ?? {};
  const { entries } = scope.session.view();
  const compactionEntry = entries.findLast((entry) => entry.type === "compaction");
  if (result && compactionEntry) {
    const about = { reason, willRetry: reason === "overflow", fromExtension };
    host.sessions.notify(scope, "session_compact", { ...about, compactionEntry });
  } else {
    const about = { reason, willRetry: false, aborted: event.aborted || cancelled };
    host.sessions.notify(scope, "session_compact_failed", { ...about, errorMessage });
  }
}
