// Cuts text to a number of lines and bytes: between lines if it can, and never inside a character.

export interface OutputLimits {
  output_lines: number;
  output_bytes: number;
}

export function firstPart(text: string, limits: OutputLimits): string {
  const bytes = Buffer.from(text.slice(0, limits.output_bytes + 1));
  let end = Math.min(bytes.length, limits.output_bytes);
  while (insideCharacter(bytes, end)) end--;
  const lines = linesOf(bytes.toString("utf8", 0, end));
  if (end < bytes.length && lines.length > 1 && !lines.at(-1)?.endsWith("\n")) lines.pop();
  return lines.slice(0, limits.output_lines).join("");
}

export function lastPart(text: string, limits: OutputLimits): string {
  const bytes = Buffer.from(text.slice(-limits.output_bytes - 1));
  let start = Math.max(0, bytes.length - limits.output_bytes);
  while (insideCharacter(bytes, start)) start++;
  return linesOf(bytes.toString("utf8", start)).slice(-limits.output_lines).join("");
}

/**
 * The limit on every tool's output. It has slack for a tool that has added its own truncation note.
 */
export function clipForModel(text: string, limits: OutputLimits): string {
  const roomy = { output_lines: limits.output_lines + 5, output_bytes: limits.output_bytes + 512 };
  if (firstPart(text, roomy).length === text.length) return text;
  return `${firstPart(text, limits)}\n[Cut here. To see the rest, ask for less at a time.]`;
}

/** Lines with their line ends. */
export function linesOf(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

/** In UTF-8, each byte of a character after its first is 10xxxxxx. */
function insideCharacter(bytes: Buffer, index: number): boolean {
  return ((bytes[index] ?? 0) & 0xc0) === 0x80;
}
