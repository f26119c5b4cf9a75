// The replay: its controls, and the panels for the frame that the reader is at.

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Replay } from "../../content/replays.ts";
import { type Frame, framesOf, titleOf } from "./frames.ts";
import { Loop } from "./loop.tsx";
import { Reply } from "./reply.tsx";
import { Request, TokenBar } from "./request.tsx";
import { Transcript } from "./transcript.tsx";

/** The address ends in the frame's number, from 1, so that a frame can be linked to. */
function useFrameIndex(count: number): [number, (index: number) => void] {
  const within = (index: number) => Math.min(Math.max(index, 0), count - 1);
  const fromAddress = () => within((Number.parseInt(location.hash.slice(1), 10) || 1) - 1);
  const [index, setIndex] = useState(fromAddress);
  useEffect(() => {
    const follow = () => /^#\d+$/.test(location.hash) && setIndex(fromAddress());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });
  function go(wanted: number): void {
    setIndex(within(wanted));
    history.replaceState(null, "", `#${within(wanted) + 1}`);
  }
  return [index, go];
}

export function Player({ replay }: { replay: Replay }) {
  const frames = useMemo(() => framesOf(replay.events), [replay]);
  const [index, go] = useFrameIndex(frames.length);
  useLayoutEffect(() => {
    function onKey({ key, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): void {
      if (altKey || ctrlKey || metaKey || shiftKey || document.querySelector("dialog[open]"))
        return;
      if (key === "ArrowRight") go(index + 1);
      if (key === "ArrowLeft") go(index - 1);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const frame = frames[index];
  if (!frame) return null;
  const { call } = frame;
  return (
    <>
      <div class="controls">
        <button type="button" aria-disabled={index === 0} onClick={() => go(index - 1)}>
          ← Back
        </button>
        <button
          type="button"
          class="primary"
          aria-disabled={frame === frames.at(-1)}
          onClick={() => go(index + 1)}
        >
          Next →
        </button>
        <p role="status">
          <strong>{titleOf(frame, frames)}</strong>
          <span class="muted">
            {index + 1} of {frames.length}
            <span class="keys"> · or press ← →</span>
          </span>
        </p>
        <Timeline frames={frames} current={frame} go={go} />
      </div>
      <p class="narration" aria-live="polite">
        {frame.narration}
      </p>
      <div class={call ? "panels" : "panels quiet"}>
        <Transcript past={frames.slice(0, index)} frame={frame} />
        {call && (
          <>
            <Request call={call} />
            <Reply call={call} />
            <Loop call={call} sources={replay.sources} />
          </>
        )}
      </div>
      <details class="notices">
        <summary>About this recording</summary>
        <ul>
          {replay.notices.map((notice) => (
            <li>{notice}</li>
          ))}
        </ul>
      </details>
    </>
  );
}

interface TimelineProps {
  frames: Frame[];
  current: Frame;
  go(index: number): void;
}

/** A button for each frame, with a bar as tall as its request is large. */
function Timeline({ frames, current, go }: TimelineProps) {
  const largest = Math.max(...frames.map(({ call }) => call?.tokens.total ?? 0));
  return (
    <nav class="timeline" aria-label="Frames">
      <span class="muted">Size of each request</span>
      {frames.map((frame, index) => (
        <button
          type="button"
          title={`${index + 1}: ${titleOf(frame, frames)}`}
          aria-label={`${index + 1}: ${titleOf(frame, frames)}`}
          aria-current={frame === current && "step"}
          onClick={() => go(index)}
        >
          {frame.call && <TokenBar tokens={frame.call.tokens} outOf={largest} />}
        </button>
      ))}
    </nav>
  );
}
