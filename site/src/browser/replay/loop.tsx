// The loop's source, with the lines that ran in one round marked.

import { useState } from "preact/hooks";
import type { ModelCall } from "../../../../scripts/demo/recording.ts";
import type { Replay } from "../../content/replays.ts";
import { Numbered } from "../../views/code.tsx";
import { Choice, Panel } from "./panel.tsx";

const nameOf = ({ path }: { path: string }) => path.replace(/.*\//, "");

export function Loop({ call, sources }: { call: ModelCall; sources: Replay["sources"] }) {
  const [name, setName] = useState("");
  const source = sources.find((each) => nameOf(each) === name) ?? sources[0];
  if (!source) return null;
  const ran = call.lines[source.path] ?? [];
  // The view starts at the file's main function in every round, so it holds still as the marks move.
  const top =
    source.lines.findIndex((spans) =>
      /^export (async )?function/.test(spans.map(([text]) => text).join("")),
    ) + 1;
  return (
    <Panel
      name="loop"
      title="The lines that ran"
      controls={<Choice options={sources.map(nameOf)} chosen={nameOf(source)} choose={setName} />}
      summary={<p class="totals">{outcomeOf(call)}</p>}
      show={`[data-line="${top}"]`}
    >
      {source.lines.map((spans, index) => (
        <Numbered number={index + 1} spans={spans} class={ran.includes(index + 1) ? "ran" : ""} />
      ))}
    </Panel>
  );
}

function outcomeOf({ round, purpose, reply, results }: ModelCall): string {
  if (round === null) return `A ${purpose} is one model call, not a round of the loop.`;
  if (!reply) return "The loop was waiting for the model.";
  const calls = reply.content.filter(({ type }) => type === "tool_use");
  if (calls.length === 0) return "The reply asks for no tool, so the turn ends.";
  if (results.length < calls.length) return "The loop was waiting for a tool.";
  return "The reply asks for a tool, so the loop runs it and repeats.";
}
