// How a tool reports what it has so far, while it runs.
import type { ToolContext } from "../../../src/core/tool.ts";

export interface UpdatingContext extends ToolContext {
  /**
   * Emits `tool_execution_update`. Each text replaces the last. No pipeline sees it, so the tool
   * must mask secrets and limit the rate. Absent if the call is not part of a turn.
   */
  onUpdate?(text: string): void;
}
