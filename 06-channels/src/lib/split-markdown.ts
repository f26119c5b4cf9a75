export function splitMarkdown(
  markdown: string,
  most: number,
  sizeOf = (part: string) => part.length,
): string[] {
  const parts: string[] = [];
  for (let rest = markdown; rest.trim() !== ""; ) {
    let length = Math.min(most, rest.length);
    while (sizeOf(rest.slice(0, length)) > most) length = Math.floor(length * 0.9);
    parts.push(rest.slice(0, length));
    rest = rest.slice(length);
  }
  return parts;
}
