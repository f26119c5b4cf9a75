// Says what a block of a request or reply is, and gives its content as text for people.

import type { Block } from "../../../../scripts/demo/recording.ts";

export interface Described {
  /** The API's name for it, such as "tool_use". */
  kind: string;
  text: string;
}

export function describe(content: Block["content"]): Described {
  if ("input_schema" in content) {
    const schema = JSON.stringify(content.input_schema, null, 2);
    return { kind: "tool", text: `${content.name}: ${content.description}\n${schema}` };
  }
  switch (content.type) {
    case "text":
      return { kind: "text", text: content.text };
    case "thinking":
      return { kind: "thinking", text: content.thinking };
    case "tool_use":
      return { kind: "tool_use", text: `${content.name} ${JSON.stringify(content.input)}` };
    case "tool_result": {
      const { content: result = "", is_error } = content;
      const text =
        typeof result === "string"
          ? result
          : result.map((part) => (part.type === "text" ? part.text : `(${part.type})`)).join("\n");
      return { kind: is_error ? "tool_result, an error" : "tool_result", text };
    }
    default:
      return { kind: content.type ?? "", text: JSON.stringify(content, null, 2) };
  }
}
