// Cuts a recording into the frames that a reader steps through: one for each model call, and one for
// each narrated part that has none.

import type { DemoEvent, ModelCall } from "../../../../scripts/demo/recording.ts";

export interface Frame {
  /** What the demo last said about what is going on. */
  narration: string;
  call?: ModelCall;
  events: DemoEvent[];
}

export function framesOf(events: DemoEvent[]): Frame[] {
  let frame: Frame = { narration: "", events: [] };
  const frames = [frame];
  function begin(narration: string, moved: DemoEvent[] = []): void {
    frame = { narration, events: moved };
    frames.push(frame);
  }

  for (const event of events) {
    if (event.type === "narration") {
      if (frame.events.length > 0) begin(event.text);
      else frame.narration = `${frame.narration} ${event.text}`.trim();
      continue;
    }
    if (event.type === "call") {
      if (frame.call) begin(frame.narration, takeCause(frame, event));
      frame.call = event;
    }
    frame.events.push(event);
  }
  return frames;
}

/** The message that starts a turn belongs with the turn's first call, not with the call before. */
function takeCause({ events }: Frame, next: ModelCall): DemoEvent[] {
  if ((next.round ?? 1) > 1) return [];
  const at = events.findLastIndex(
    (event) => event.type === "typed" || (event.type === "message" && event.direction === "in"),
  );
  return at > events.findIndex((event) => event.type === "call") ? events.splice(at) : [];
}

export function titleOf(frame: Frame, frames: Frame[]): string {
  const { call } = frame;
  if (!call) return frame === frames.at(-1) ? "The end" : "No model call";
  if (call.round === null) return `The ${call.purpose} call`;
  const turns = frames
    .slice(0, frames.indexOf(frame) + 1)
    .filter((each) => each.call?.conversation === call.conversation && each.call.round === 1);
  const place = `Turn ${turns.length}, round ${call.round}`;
  return call.speaker === "chat" ? place : `${place} (${call.speaker})`;
}
