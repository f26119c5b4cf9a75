// The features. To remove one, delete its folder and its line here. To add one, do the reverse.
// The order of these lines means nothing: engine/pipelines.ts orders the hooks.

export { default as api } from "./api/index.ts";
export { default as approvals } from "./approvals/index.ts";
export { default as backup } from "./backup/index.ts";
export { default as webConsole } from "./console/index.ts";
export { default as crons } from "./crons/index.ts";
export { default as discord } from "./discord/index.ts";
export { default as documents } from "./documents/index.ts";
export { default as importing } from "./import/index.ts";
export { default as mcp } from "./mcp/index.ts";
export { default as memory } from "./memory/index.ts";
export { default as postgres } from "./postgres/index.ts";
export { default as profiler } from "./profiler/index.ts";
export { default as sandbox } from "./sandbox/index.ts";
export { default as sendFile } from "./send-file/index.ts";
export { default as sessionSearch } from "./session-search/index.ts";
export { default as subagents } from "./subagents/index.ts";
export { default as team } from "./team/index.ts";
export { default as telegram } from "./telegram/index.ts";
export { default as traces } from "./traces/index.ts";
export { default as undo } from "./undo/index.ts";
export { default as update } from "./update/index.ts";
export { default as voice } from "./voice/index.ts";
export { default as web } from "./web/index.ts";
export { default as wechat } from "./wechat/index.ts";
export { default as wecom } from "./wecom/index.ts";
