// One message, with the reply shown as it streams. In another project, import the package by name.
import { createAgentSession, SessionManager } from "../src/index.ts";

await using session = await createAgentSession({
  practice: true,
  systemPrompt: "You answer in one line.",
  tools: [],
  sessionManager: SessionManager.inMemory(),
});

session.subscribe((event) => {
  if (event.type !== "message_update") return;
  const update = event.assistantMessageEvent;
  if (update.type === "text_delta") process.stdout.write(update.delta);
});

await session.prompt("How long do cucumbers need in brine?");
console.log(`\n${session.getSessionStats().tokens.total} tokens`);
