// Gives the features their part in a turn: its prompt, its events, its tool calls and its model.
import type { combine } from "./feature.ts";
import type { Caller, Turn } from "./loop.ts";

export function prepareTurn(
  caller: Caller,
  { session, model, tools, limits }: Pick<Turn, "session" | "model" | "tools" | "limits">,
  features: ReturnType<typeof combine>,
): Turn {
  const system = features.prompt(session, tools, caller.sender);
  const { runTool } = features;
  const emit: Caller["emit"] = (event) => {
    caller.emit(event);
    features.observe(event, session);
  };
  const steer: Caller["steer"] = async (add) => {
    await caller.steer?.(async (typed) => {
      // One that is refused waits for its own turn, where its sender is told why.
      const message = await features.input(typed, session, caller.sender).catch(() => undefined);
      return message !== undefined && (await add(message));
    });
  };
  const turn = { ...caller, emit, steer, session, system, tools, runTool, limits };
  return { ...turn, model: features.wrapModel(model, turn) };
}
