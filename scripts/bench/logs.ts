// The same long conversation, as Brine stores it and as Pi does.

const WORDS = "Cucumbers, dill, salt and water make a pickle. ".repeat(8);
const USAGE = { input: 1000, output: 100, cacheRead: 0, cacheWrite: 0 };

export const MODEL = "claude-sonnet-4-6";

export interface Conversation {
  id: string;
  cwd: string;
  messages: number;
  /** A summary stands for all but this many of the messages. */
  kept?: number;
}

export function brineLog(conversation: Conversation): string {
  const header = { format: "brine", version: 1, agent: "pickle" };
  return logOf(conversation, header, { model: MODEL, stopReason: "end_turn", usage: USAGE });
}

export function piLog(conversation: Conversation): string {
  const usage = { ...USAGE, totalTokens: 1100, cost: { ...USAGE, total: 0 } };
  const from = { api: "anthropic-messages", provider: "anthropic", model: MODEL };
  return logOf(conversation, { version: 3 }, { ...from, stopReason: "stop", usage });
}

function logOf({ id, cwd, messages, kept }: Conversation, header: object, reply: object): string {
  const timestamp = new Date().toISOString();
  const content = [{ type: "text", text: WORDS }];
  const entries: object[] = Array.from({ length: messages }, (_, index) => {
    const author = index % 2 === 0 ? { role: "user" } : { role: "assistant", ...reply };
    return { type: "message", message: { ...author, content } };
  });
  if (kept) {
    const firstKeptEntryId = String(messages - kept);
    entries.push({ type: "compaction", summary: WORDS, firstKeptEntryId, tokensBefore: 160_000 });
  }
  const lines = entries.map((entry, index) => {
    const parentId = index === 0 ? null : String(index - 1);
    return { ...entry, id: String(index), parentId, timestamp };
  });
  return [{ type: "session", ...header, id, timestamp, cwd }, ...lines]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
}
