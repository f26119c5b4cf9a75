// The scripted model's reply to one call, and what the tools that it asked for returned.

import type { ModelCall } from "../../../../scripts/demo/recording.ts";
import { describe } from "./content.ts";
import { Panel } from "./panel.tsx";

export function Reply({ call: { reply, results } }: { call: ModelCall }) {
  return (
    <Panel
      name="reply"
      title="The scripted reply"
      controls={reply && <code class="muted">stop: {reply.stopReason}</code>}
    >
      {!reply && <p class="minus">The program was killed before the reply came.</p>}
      {reply?.content.map((block) => {
        const { text } = describe(block);
        if (block.type !== "tool_use") return <p>{text}</p>;
        const result = results.find(({ id }) => id === block.id);
        return (
          <div class="use">
            <pre>
              <b>{block.name}</b> {JSON.stringify(block.input)}
            </pre>
            {result ? (
              <pre class={result.isError ? "result minus" : "result"}>{result.text}</pre>
            ) : (
              <pre class="minus">No result: the program was killed first.</pre>
            )}
          </div>
        );
      })}
    </Panel>
  );
}
