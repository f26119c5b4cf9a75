export function refusalOf(body) {
  return visibleText(body).length > 4096 ? "Bad Request: message is too long" : undefined;
}

export function visibleText({ text, parse_mode }) {
  if (!parse_mode) return text;
  return text
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}
