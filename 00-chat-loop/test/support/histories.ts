// Generates histories with everything in them that a model, a user or a crash can leave behind.
import * as fc from "fast-check";

const words = fc.oneof(
  fc.constantFrom("", " ", "\n\t", "half \ud83d", "\ude00", "你好 😀", "\\ud800"),
  fc.string(),
);
const text = words.map((text) => ({ type: "text", text }));

const user = fc.record({ role: fc.constant("user"), content: fc.array(text, { maxLength: 3 }) });

/** Thinking with no signature yet. The test has the fake API sign it. */
const thinking = fc.constantFrom(
  { type: "thinking", thinking: "" },
  { type: "thinking", thinking: "Let me see." },
  { type: "redacted_thinking" },
);
const unfinishedThinking = fc.constant([{ type: "thinking", thinking: "Let me", signature: "" }]);
const spoken = text.filter((block) => /[^\s\p{Cc}]/u.test(block.text) && block.text.isWellFormed());

// Nothing that needs repair may come before thinking, whose signature would cover it.
const content = fc
  .tuple(
    fc.array(fc.oneof(thinking, spoken), { maxLength: 3 }),
    fc.array(text, { maxLength: 3 }),
    fc.oneof(fc.constant([]), unfinishedThinking),
  )
  .map((parts) => parts.flat());

const reply = fc.record({
  role: fc.constant("assistant"),
  content,
  model: fc.constant("claude-sonnet-5-6"),
  stopReason: fc.constantFrom(
    ...["end_turn", "end_turn", "max_tokens", "stop_sequence", "tool_use", "pause_turn", "refusal"],
    ...["model_context_window_exceeded", "schema_enforcement_failed"],
    ...["aborted", "error", "rejected"],
  ),
});

export const histories = fc.array(fc.oneof(user, reply), { maxLength: 14, size: "max" });
