// One-line notices about compaction and retries.
import type { AgentEvent } from "../../../src/core/events.ts";
import type { Screen } from "./screen.ts";

export function showNotice(screen: Screen, event: AgentEvent): void {
  if (event.type === "compaction_start") {
    screen.note("Summarising the older messages…");
  } else if (event.type === "compaction_end" && event.result) {
    const { tokensBefore, estimatedTokensAfter } = event.result;
    const [before, after] = [tokensBefore, estimatedTokensAfter].map((size) =>
      size.toLocaleString("en"),
    );
    screen.note(`Compacted from ${before} tokens to about ${after}.`);
  } else if (event.type === "compaction_end") {
    const why = event.aborted ? "It was stopped." : event.errorMessage;
    screen.note(`Not compacted, and the history is unchanged. ${why}`, "warning");
  } else if (event.type === "auto_retry_start") {
    const { reason, model, profile, delayMs } = event;
    const ways = [model && `the model ${model}`, profile && `the key ${profile}`].filter(Boolean);
    const when = delayMs > 0 ? ` in ${Math.ceil(delayMs / 1000)} s` : "";
    screen.note(
      `The call failed (${reason}). Trying ${ways.join(" and ") || "again"}${when}.`,
      "warning",
    );
  }
}
