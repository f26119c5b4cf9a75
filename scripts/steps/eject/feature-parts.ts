// What belongs to each feature outside its folder. Libraries and tests are not listed, since their
// imports and `// Needs:` lines tell. scripts/test/without.test.ts compares this with the product.

export interface Parts {
  /** Its pages and sections of the manual. One that several features list goes with the last. */
  manual: string[];
  /** Its commands, flags, tools, settings, variables and paths, as the manual writes them. */
  offers: string[];
  /** The starts of its paths in the API. */
  routes?: string[];
  /** What the manual calls it where a table gives it a row. */
  titles?: string[];
  /** Those of formats that nothing else opens. */
  fixtures?: string[];
  /** Other paths in an ejected project, as globs. */
  files?: string[];
  needs?: string[];
}

const words = (text: string) => text.trim().split(/\s+/);

export const FEATURE_PARTS: Record<string, Parts> = {
  api: {
    manual: ["api.md", "monitoring.md#metrics"],
    offers: words("api --api token BRINE_API_HOST BRINE_API_PORT BRINE_API_TOKEN"),
    titles: ["Port", "Health"],
  },
  approvals: {
    manual: ["approvals.md", "approvals-cli.md", "api.md#approvals", "coming-from.md#pickle"],
    offers: words(
      "approvals /approvals /approve /reject /revise /answer ask_owner waiting_approvals",
    ),
    titles: ["Approvals"],
    fixtures: ["approvals-v1", "collections-v1.json"],
  },
  backup: {
    manual: ["backup.md", "backup.md#backup", "backup.md#restore"],
    offers: words("backup restore restored-work"),
    fixtures: ["backup-v1.tar.gz", "backup-v1-work.tar.gz"],
  },
  console: {
    manual: ["console.md", "deploying.md#the-console-from-a-phone"],
    offers: [],
    files: ["docs/console.png", "src/features/*/console"],
    needs: ["api"],
  },
  crons: {
    manual: ["crons.md"],
    offers: words(`
      crons /crons cron_add cron_list cron_remove cron_update post_message jobs_per_user`),
    routes: ["/crons"],
    titles: ["Crons"],
    fixtures: ["cron-v1", "cron-v2", "cron-finished-v1", "cron-zones-v1.jsonl"],
  },
  discord: {
    manual: ["discord.md"],
    offers: words("discord DISCORD_BOT_TOKEN"),
    titles: ["Discord"],
  },
  documents: {
    manual: ["documents.md", "performance.md#documents"],
    offers: ["read_more"],
  },
  import: {
    manual: ["backup.md", "backup.md#import"],
    offers: ["import"],
  },
  mcp: {
    manual: ["mcp.md"],
    offers: words("mcp /mcp --no-mcp mcp__notes"),
    fixtures: ["mcp-logins-v1.json"],
  },
  memory: {
    manual: ["memory.md", "performance.md#recall"],
    offers: words(`
      memory /memory /recall /axioms /dream /reset /clean
      forget memory_search reflect remember remember_user embeddings memories MEMORY_SOP.md
      REFLECT_TRANSCRIPT_THRESHOLD TRANSCRIPT_RETENTION_DAYS
      DREAM_HOUR DREAM_INACTIVE_MINUTES DREAM_MIN_OBSERVATIONS`),
    routes: ["/memory", "/memories", "/recall"],
    titles: ["Memories"],
    fixtures: ["memory-v1", "memory-deleted-v1"],
  },
  postgres: {
    manual: ["postgres.md"],
    offers: words("storage --role"),
    fixtures: ["postgres-v1.sql"],
  },
  profiler: {
    manual: ["usage.md#the-profiler"],
    offers: ["PROFILER_ENABLED"],
  },
  sandbox: {
    manual: ["sandbox.md"],
    offers: ["sandbox"],
  },
  "send-file": {
    manual: [],
    offers: ["send_file"],
  },
  "session-search": {
    manual: ["sessions.md#searching-past-chats"],
    offers: ["session_search"],
  },
  subagents: {
    manual: ["team.md", "team.md#subagents"],
    offers: words("subagent_dispatch delegation_depth"),
  },
  team: {
    manual: words(`
      team.md team.md#teammates team.md#the-board team.md#worktrees backup.md#teammates-work`),
    offers: words(`
      /team /inbox /board team_persona team_read_inbox team_send team_spawn team_status
      claim_task task_board_detail task_board_overview task_create task_remove task_submit
      task_update teammates models.json .worktrees restored-work`),
    routes: ["/teams"],
    titles: ["Board"],
    fixtures: ["team-v1.json"],
  },
  telegram: {
    manual: ["telegram.md", "channels.md#telegrams-menu"],
    offers: words("telegram TELEGRAM_BOT_TOKEN"),
    titles: ["Telegram"],
  },
  traces: {
    manual: ["monitoring.md#traces"],
    offers: words(`
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT OTEL_EXPORTER_OTLP_ENDPOINT
      OTEL_EXPORTER_OTLP_TRACES_HEADERS OTEL_EXPORTER_OTLP_HEADERS
      OTEL_EXPORTER_OTLP_TRACES_PROTOCOL OTEL_EXPORTER_OTLP_PROTOCOL
      OTEL_EXPORTER_OTLP_TRACES_COMPRESSION OTEL_EXPORTER_OTLP_COMPRESSION
      OTEL_EXPORTER_OTLP_TRACES_TIMEOUT OTEL_EXPORTER_OTLP_TIMEOUT
      OTEL_EXPORTER_OTLP_TRACES_CERTIFICATE OTEL_EXPORTER_OTLP_CERTIFICATE
      OTEL_EXPORTER_OTLP_TRACES_CLIENT_CERTIFICATE OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE
      OTEL_EXPORTER_OTLP_TRACES_CLIENT_KEY OTEL_EXPORTER_OTLP_CLIENT_KEY OTEL_SDK_DISABLED
      OTEL_TRACES_EXPORTER OTEL_SERVICE_NAME OTEL_RESOURCE_ATTRIBUTES OTEL_TRACES_SAMPLER
      OTEL_TRACES_SAMPLER_ARG OTEL_BSP_SCHEDULE_DELAY OTEL_BSP_MAX_QUEUE_SIZE
      OTEL_BSP_MAX_EXPORT_BATCH_SIZE OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT`),
    fixtures: ["trace-context-v1.json"],
  },
  undo: {
    manual: ["undo.md", "performance.md#undo"],
    offers: words("undo /undo /redo /diff"),
    fixtures: ["undo-v1.db"],
  },
  update: {
    manual: ["packages.md#updating-brine-itself"],
    offers: ["/update"],
    fixtures: ["installed-from-v1.json"],
  },
  voice: {
    manual: ["voice.md"],
    offers: words("voice transcription"),
  },
  web: {
    manual: ["web.md"],
    offers: words(`
      web_fetch web_search websearch webread --search --search-base SEARCH_API_KEY BRAVE_API_KEY
      page_bytes web_seconds`),
  },
  wechat: {
    manual: ["wechat.md"],
    offers: ["wechat", "--scan", "server --scan"],
    titles: ["WeChat"],
    fixtures: ["wechat-v1.json"],
  },
  wecom: {
    manual: ["wecom.md"],
    offers: words("wecom WECOM_BOT_ID WECOM_BOT_SECRET"),
    titles: ["WeCom"],
  },
};

/** What these features list, and no other does. */
export function partsOnlyOf(names: string[], kind: Exclude<keyof Parts, "needs">): string[] {
  const listedBy = (name: string) => FEATURE_PARTS[name]?.[kind] ?? [];
  const others = Object.keys(FEATURE_PARTS).filter((name) => !names.includes(name));
  return [...new Set(names.flatMap(listedBy)).difference(new Set(others.flatMap(listedBy)))];
}
