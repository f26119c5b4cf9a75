// Gives the features their part in a turn: its prompt, its events, its tool calls and its model.
import type { combine } from "./feature.ts";
import type { Caller, Turn } from "./loop.ts";

export function prepareTurn(
  caller: Caller,
  { session, model, tools, limits }: Pick<Turn, "session" | "model" | "tools" | "limits">,
  features: ReturnType<typeof combine>,
): Turn {
  const system = features.prompt(session, tools);
  const { runTool } = features;
  const emit: Caller["emit"] = (event) => {
    caller.emit(event);
    features.observe(event, session);
  };
  const turn = { ...caller, emit, session, system, tools, runTool, limits };
  return { ...turn, model: features.wrapModel(model, turn) };
}
