// What a person would have seen so far: the terminal, chat messages, and files that the demo shows.

import type { DemoEvent } from "../../../../scripts/demo/recording.ts";
import type { Frame } from "./frames.ts";
import { Panel } from "./panel.tsx";

export function Transcript({ past, frame }: { past: Frame[]; frame: Frame }) {
  const show = (event: DemoEvent) => <Happening event={event} />;
  return (
    <Panel name="transcript" title="What you see" show=".now" above={60}>
      <span class="past">{past.flatMap(({ events }) => events.map(show))}</span>
      <span class="now">{frame.events.map(show)}</span>
    </Panel>
  );
}

function Happening({ event }: { event: DemoEvent }) {
  switch (event.type) {
    case "start":
      return <span class="command">$ {event.command}</span>;
    case "typed":
      return <span class="typed">{`${event.text}\n`}</span>;
    case "printed":
      return event.text;
    case "kill":
      return <span class="ending killed">Killed with kill -9</span>;
    case "stop":
      return <span class="ending">Stopped</span>;
    case "file":
      return (
        <span class="card">
          <b>The file {event.path}</b>
          {event.text.trimEnd()}
        </span>
      );
    case "message":
      return (
        <span class={`card ${event.direction}`}>
          <b>
            {event.via === "http" ? "HTTP" : "Telegram"}, {event.direction === "in" ? "from" : "to"}{" "}
            {event.who}
          </b>
          {event.text}
        </span>
      );
    default:
      return null;
  }
}
