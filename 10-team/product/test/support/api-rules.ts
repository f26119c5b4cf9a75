// The rules by which the Messages API refuses a request. Its wording is kept where it is known.
import * as crypto from "node:crypto";
import { imageMeta } from "image-meta";

const FIELDS = [
  "model",
  "max_tokens",
  "messages",
  "system",
  "stream",
  "tools",
  "thinking",
  "output_config",
];
const BLOCK_FIELDS = {
  user: {
    image: ["source", "cache_control"],
    tool_result: ["tool_use_id", "content", "is_error", "cache_control"],
    text: ["text", "cache_control"],
  },
  assistant: {
    tool_use: ["id", "name", "input", "cache_control"],
    text: ["text", "cache_control"],
    thinking: ["thinking", "signature"],
    redacted_thinking: ["data"],
  },
};

/** Why the API would answer 400, or undefined if it would not. */
export function refusalOf(body, headers) {
  for (const rule of [
    fields,
    unicode,
    blocks,
    ending,
    thinkingMode,
    thinkingDisplay,
    tools,
    pairing,
    results,
    manyImages,
    cacheMarks,
    signatures,
  ]) {
    const [problem] = rule(body, headers);
    if (problem) return problem;
  }
  return undefined;
}

/** `scope` is the key's own workspace, or the list of those that an unscoped key may act in. */
export function workspaceRefusal(scope, { "anthropic-workspace-id": id }) {
  const invalid = (message) => [400, "invalid_request_error", message];
  if (id === undefined) {
    const required = "anthropic-workspace-id is required when authenticating with this API key";
    return Array.isArray(scope) ? invalid(required) : undefined;
  }
  if (!id.startsWith("wrkspc_")) {
    return invalid("anthropic-workspace-id header must be a valid workspace ID.");
  }
  const isAllowed = scope === undefined || [scope].flat().includes(id);
  return isAllowed ? undefined : [404, "not_found_error", `Workspace \`${id}\` not found.`];
}

export function blocksOf(content) {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

/** Every block of a request, in the order in which the API reads and caches them. */
export function sequence(body) {
  return [
    ...(body.tools ?? []).map((block, index) => ({ path: `tools.${index}`, block })),
    ...blocksOf(body.system).map((block, index) => ({ path: `system.${index}`, block })),
    ...body.messages.flatMap(({ role, content }, at) =>
      blocksOf(content).map((block, index) => {
        return { path: `messages.${at}.content.${index}`, role, block };
      }),
    ),
  ];
}

/** A hash of a prefix that has grown by one block. Moving a cache mark changes nothing. */
function extend(hash, { role, block }) {
  const { cache_control, ...rest } = block;
  return digest([hash, role, rest]);
}

/** Signs the thinking in a reply, binding each block to everything that comes before it. */
export function signed(body, content) {
  if (!content.some(({ type }) => type?.endsWith("thinking"))) return content;
  const reply = content.map((block) => ({ ...block }));
  const whole = { ...body, messages: [...body.messages, { role: "assistant", content: reply }] };
  for (const { block, binding } of bindings(whole)) {
    if (reply.includes(block)) block[block.type === "thinking" ? "signature" : "data"] ??= binding;
  }
  return reply;
}

/**
 * What each thinking block is bound to: all that precedes it other than thinking, its own text,
 * and the thinking block before it. Thinking may be dropped from the start, but not the middle.
 */
function* bindings(body) {
  let prefix = "";
  let previous = "";
  const items = sequence(body);
  const isThinking = ({ block }) => block.type?.endsWith("thinking");
  for (const item of items.slice(0, items.findLastIndex(isThinking) + 1)) {
    if (!isThinking(item)) {
      prefix = extend(prefix, item);
      continue;
    }
    const own = digest([prefix, item.block.thinking]);
    yield { ...item, own, first: previous === "", binding: `${own}.${previous}` };
    previous = own;
  }
}

function digest(value) {
  return crypto.hash("sha256", JSON.stringify(value)).slice(0, 16);
}

function* fields(body) {
  for (const name of ["model", "max_tokens", "messages"]) {
    if (body[name] === undefined) yield `${name}: Field required`;
  }
  for (const name of Object.keys(body)) {
    if (!FIELDS.includes(name)) yield `${name}: Extra inputs are not permitted`;
  }
  if (body.messages.length === 0) yield "messages: at least one message is required";
}

function* unicode(body) {
  // JSON.stringify writes a surrogate as an escape only when it stands alone.
  const written = JSON.stringify(body);
  if (written.includes("\\ud") && /(?<!\\)(\\\\)*\\ud[89a-f]/.test(written)) {
    yield "The request body is not valid JSON: lone surrogate in string";
  }
}

function* blocks(body) {
  for (const [at, { role, content, ...rest }] of body.messages.entries()) {
    if (Object.keys(rest).length > 0) yield `messages.${at}: Extra inputs are not permitted`;
    if (content.length === 0) yield `messages.${at}: ${role} messages must have non-empty content`;
    if (blocksOf(content).at(-1)?.type.endsWith("thinking")) {
      yield `messages.${at}: The final block in an assistant message cannot be \`thinking\``;
    }
  }
  for (const { path, role, block } of sequence(body)) {
    if (block.type === "text" && block.text.trim() === "") {
      yield `${path}: text content blocks must contain non-whitespace text`;
    }
    if (!role) continue;
    const allowed = BLOCK_FIELDS[role]?.[block.type];
    if (!allowed) yield `${path}: a ${role} message cannot hold a ${block.type} block`;
    for (const name of Object.keys(block)) {
      if (name !== "type" && !allowed.includes(name)) {
        yield `${path}.${name}: Extra inputs are not permitted`;
      }
    }
  }
}

function* ending({ messages }) {
  if (messages[0].role !== "user") yield "messages.0: the first message must use the user role";
  if (messages.at(-1).role !== "user") {
    yield "This model does not support assistant message prefill";
  }
}

function* thinkingMode({ model, thinking, output_config, max_tokens }) {
  const byBudget = model.endsWith("-4-5");
  const mode = thinking?.type;
  if (byBudget && (mode === "adaptive" || output_config))
    yield "adaptive thinking is not supported on this model";
  if (
    (mode === "enabled" && !byBudget) ||
    (mode === "disabled" && /(sonnet|opus)-5-/.test(model))
  ) {
    yield `"thinking.type.${mode}" is not supported for this model`;
  }
  if (
    mode === "enabled" &&
    !(thinking.budget_tokens >= 1024 && thinking.budget_tokens < max_tokens)
  ) {
    yield "`max_tokens` must be greater than `thinking.budget_tokens`, which must be at least 1024";
  }
  const efforts = ["low", "medium", "high", "max", ...(model.endsWith("-4-6") ? [] : ["xhigh"])];
  if (output_config && !efforts.includes(output_config.effort))
    yield "output_config.effort: not supported";
}

function* thinkingDisplay({ thinking }, headers) {
  const hasBeta = headers?.["anthropic-beta"]?.includes("thinking-display-updates-2026-08-18");
  if (thinking?.display === "updates" && !hasBeta) {
    yield "thinking.adaptive.display: Input should be 'summarized' or 'omitted'";
  }
}

function* tools({ tools = [] }) {
  if (new Set(tools.map(({ name }) => name)).size < tools.length) yield "Tool names must be unique";
  for (const [at, { name, input_schema: schema }] of tools.entries()) {
    if (!/^[\w-]{1,128}$/.test(name)) yield `tools.${at}.custom.name: String should match pattern`;
    if (schema.type !== "object" || schema.oneOf || schema.allOf || schema.anyOf) {
      yield `tools.${at}: input_schema does not support oneOf, allOf, or anyOf at the top level`;
    }
  }
}

function* pairing({ messages }) {
  const seen = new Set();
  let waiting = new Set();
  for (const [at, { content }] of messages.entries()) {
    const blocks = blocksOf(content);
    const firstOther = blocks.findIndex((block) => block.type !== "tool_result");
    for (const [index, block] of blocks.entries()) {
      if (block.type !== "tool_result") continue;
      const misplaced = firstOther !== -1 && index > firstOther;
      if (!misplaced && !waiting.delete(block.tool_use_id)) {
        yield `messages.${at}: unexpected \`tool_use_id\` found in \`tool_result\` blocks`;
      }
      if (misplaced) yield `messages.${at}: \`tool_result\` blocks must come first`;
    }
    if (waiting.size > 0) {
      yield `messages.${at - 1}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after`;
    }
    waiting = new Set();
    for (const { id } of blocks.filter((block) => block.type === "tool_use")) {
      if (!/^[\w-]{1,64}$/.test(id))
        yield `messages.${at}: tool_use.id: String should match pattern`;
      if (seen.has(id)) yield `messages.${at}: \`tool_use\` ids must be unique`;
      seen.add(id);
      waiting.add(id);
    }
  }
}

function* results(body) {
  for (const { path, block } of sequence(body)) {
    if (block.type === "image") yield* image(block, path);
    if (block.type !== "tool_result") continue;
    const content = blocksOf(block.content);
    if (block.is_error && (content.length === 0 || content.some(({ type }) => type !== "text"))) {
      yield `${path}: content must be text, and cannot be empty, if \`is_error\` is true`;
    }
    for (const inner of content) {
      if (inner.type === "image") yield* image(inner, path);
      else if (inner.text.trim() === "") yield `${path}: text content blocks must be non-empty`;
    }
  }
}

function* image({ source }, path) {
  const magic = {
    "image/png": "iVBOR",
    "image/jpeg": "/9j/",
    "image/gif": "R0lG",
    "image/webp": "UklG",
  };
  if (source.data.length > 10 * 1024 * 1024) yield `${path}: image exceeds 10 MB maximum`;
  if (!source.data.startsWith(magic[source.media_type])) {
    yield `${path}: does not appear to be a valid ${source.media_type} image`;
  }
}

function* manyImages(body) {
  const images = sequence(body)
    .flatMap(({ block }) => (block.type === "tool_result" ? blocksOf(block.content) : block))
    .filter(({ type }) => type === "image");
  const most = body.model.endsWith("-4-5") ? 100 : 600;
  if (images.length > most) yield `too many images and documents: ${images.length} + 0 > ${most}`;
  if (images.length <= 20) return;
  for (const { source } of images) {
    const { width, height } = imageMeta(Buffer.from(source.data, "base64"));
    if (Math.max(width, height) > 2000) {
      yield "At least one of the image dimensions exceed max allowed size for many-image requests: 2000 pixels";
    }
  }
}

function* cacheMarks(body) {
  if (sequence(body).filter(({ block }) => block.cache_control).length > 4) {
    yield "A maximum of 4 blocks with cache_control may be provided";
  }
}

function* signatures(body) {
  for (const { path, block, own, first, binding } of bindings(body)) {
    const signature = block.signature ?? block.data ?? "";
    if (first ? !signature.startsWith(`${own}.`) : signature !== binding) {
      yield `${path}: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`;
    }
  }
}
