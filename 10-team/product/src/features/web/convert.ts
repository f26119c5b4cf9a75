// Turns HTML into Markdown in a guarded process, since a hostile page may stall or exhaust a parser.
import { runGuarded } from "../../lib/guarded-process.ts";

const MOST_SECONDS = 10;

export async function convert(html: string, url: string, signal: AbortSignal): Promise<string> {
  const script = new URL("./convert-child.ts", import.meta.url);
  const bounds = { seconds: MOST_SECONDS, signal };
  // The child sends plain text, then Markdown. If it dies between the two, the plain text is used.
  const { answer } = await runGuarded<string>(script, { html, url }, bounds);
  if (answer === undefined) throw new Error("The page could not be converted. Try another.");
  return answer;
}
