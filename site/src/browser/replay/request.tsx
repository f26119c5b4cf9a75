// The request of one model call: its blocks, which are new, and which the cache would serve.

import { useState } from "preact/hooks";
import type { Block, ModelCall } from "../../../../scripts/demo/recording.ts";
import { describe } from "./content.ts";
import { Choice, Panel } from "./panel.tsx";

const CACHE_STATES = ["read", "written", "uncached"] as const;
const CACHE_WORDS = { read: "from the cache", written: "to the cache", uncached: "not cached" };

const count = (number: number, noun: string) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function Request({ call }: { call: ModelCall }) {
  const [view, setView] = useState("Blocks");
  return (
    <Panel
      name="request"
      title="The request"
      controls={<Choice options={["Blocks", "JSON"]} chosen={view} choose={setView} />}
      summary={<Totals call={call} />}
      show=".block.fresh"
      above={34}
    >
      {view === "JSON" ? (
        <pre>{JSON.stringify(call.request, null, 2)}</pre>
      ) : (
        rowsOf(call.blocks).map((row) => <Row key={row[0]} blocks={row} />)
      )}
    </Panel>
  );
}

export function TokenBar({ tokens, outOf }: { tokens: ModelCall["tokens"]; outOf: number }) {
  return (
    <span class="bar">
      {CACHE_STATES.map((state) => (
        <span class={state} style={{ flexBasis: `${(100 * tokens[state]) / outOf}%` }} />
      ))}
    </span>
  );
}

function Totals({ call }: { call: ModelCall }) {
  const { request, blocks, dropped, tokens } = call;
  const fresh = blocks.filter((block) => block.isNew).length;
  return (
    <div class="totals">
      <p>
        {count(request.messages.length, "message")}, about {count(tokens.total, "token")}:{" "}
        <strong class="plus">{count(fresh, "new block")}</strong>
        {dropped > 0 && <strong class="minus">, {dropped} dropped</strong>}
      </p>
      <TokenBar tokens={tokens} outOf={tokens.total} />
      <p class="legend">
        {CACHE_STATES.filter((state) => state === "read" || tokens[state] > 0).map((state) => (
          <span class={state}>
            {tokens[state].toLocaleString("en")} {CACHE_WORDS[state]}
          </span>
        ))}
      </p>
      <p class="muted">{cacheRemark(call)}</p>
    </div>
  );
}

/** Explains the figures where they would surprise. */
function cacheRemark({ blocks, tokens }: ModelCall): string | undefined {
  if (!blocks.some(({ marked }) => marked)) return "This request does not ask for caching.";
  if (tokens.uncached === tokens.total) return "The marked part is too short for the cache.";
  const isShared = blocks.some(({ isNew, cache }) => isNew && cache === "read");
  return isShared ? "Another conversation began the same way, so that part is cached." : undefined;
}

type Blocks = [Block, ...Block[]];

/** Each block has a row, except that tools which are alike share one. */
function rowsOf(blocks: Block[]): Blocks[] {
  const rows: Blocks[] = [];
  const stateOf = ({ role, isNew, cache }: Block) => `${role} ${isNew} ${cache}`;
  for (const block of blocks) {
    const row = rows.at(-1);
    if (row && block.role === "tools" && stateOf(row[0]) === stateOf(block)) row.push(block);
    else rows.push([block]);
  }
  return rows;
}

function Row({ blocks }: { blocks: Blocks }) {
  const [{ role, isNew, cache, content }] = blocks;
  const text = blocks.map((block) => describe(block.content).text).join("\n\n");
  const names = blocks.map((block) => ("name" in block.content ? block.content.name : ""));
  const tokens = blocks.reduce((sum, block) => sum + block.tokens, 0);
  const isMessage = role === "user" || role === "assistant";
  return (
    <>
      <details class={`block ${cache} ${isNew ? "fresh" : ""}`} open={isNew && isMessage}>
        <summary>
          <b>{role}</b>
          {isMessage && <span class="kind">{describe(content).kind}</span>}
          <span class="preview">{role === "tools" ? names.join(", ") : text.slice(0, 120)}</span>
          <small>{count(tokens, "token")}</small>
          {isNew && <span class="tag">new</span>}
          {cache === "read" && <span class="tag">cached</span>}
        </summary>
        <pre>{text}</pre>
      </details>
      {blocks.some((block) => block.marked) && <p class="mark">cache_control: cache up to here</p>}
    </>
  );
}
