// What Telegram refuses in a message. Where its manual is stricter than its servers, so is this.

const STYLES = ["b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "tg-spoiler"];
const ATTRIBUTES = {
  ...Object.fromEntries(STYLES.map((style) => [style, /^$/])),
  a: /^ href="[^"]+"$/,
  code: /^( class="language-[^"\s]+")?$/,
  pre: /^$/,
  blockquote: /^( expandable)?$/,
};
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"' };
const PIECE = /<(\/?)([a-z-]+)([^<>]*)>|&#?\w+;|[<>&]|[^<>&]+/g;

/** One message a second in a chat, with short bursts; 20 a minute in a group; 30 a second in all. */
export const LIMITS = [
  { calls: 5, seconds: 5, key: (chat) => chat },
  { calls: 20, seconds: 60, key: (chat) => chat.startsWith("-") && chat },
  { calls: 30, seconds: 1, key: () => "bot" },
];

export function menuRefusal(commands) {
  if (commands.length > 100) return "Bad Request: BOT_COMMANDS_TOO_MUCH";
  for (const { command, description } of commands) {
    if (!/^[a-z0-9_]{1,32}$/.test(command)) return "Bad Request: BOT_COMMAND_INVALID";
    if (!/^.{1,256}$/su.test(description)) return "Bad Request: BOT_COMMAND_DESCRIPTION_INVALID";
  }
}

/** The description of the 400 that a `sendMessage` would get, if it would get one. */
export function refusalOf(body) {
  const { text, fault } = parse(body);
  if (String(body.message_thread_id) === "1") return "Bad Request: message thread not found";
  if (!body.text?.isWellFormed()) return "Bad Request: text must be encoded in UTF-8";
  if (fault) return `Bad Request: can't parse entities: ${fault}`;
  if (text.trim() === "") return "Bad Request: message text is empty";
  return text.length > 4096 ? "Bad Request: message is too long" : keyboardRefusal(body);
}

function keyboardRefusal({ reply_markup }) {
  const rows = reply_markup?.inline_keyboard ?? [];
  if (rows.flat().length > 100 || rows.some((row) => row.length > 8)) {
    return "Bad Request: reply markup is too long";
  }
  for (const { text, callback_data: data } of rows.flat()) {
    if (!text) return "Bad Request: can't parse inline keyboard button";
    if (!data || Buffer.byteLength(data) > 64) return "Bad Request: BUTTON_DATA_INVALID";
  }
}

export function visibleText(body) {
  return parse(body).text;
}

/** Whom a message would notify: @names that are not code or part of an address, and tg:// links. */
export function mentionsIn(body) {
  const prose = parse(body).prose.replace(/https?:\/\/\S+/g, "");
  const links = body.parse_mode ? body.text.match(/(?<=<a href=")tg:[^"]*/gi) : [];
  return [...(prose.match(/(?<!\w)@\w+/g) ?? []), ...(links ?? [])];
}

function parse({ text: source = "", parse_mode }) {
  if (!parse_mode) return { text: source, prose: source };
  const result = { text: "", prose: "", fault: parse_mode === "HTML" ? undefined : "not HTML" };
  const open = [];
  for (const [piece, closing, tag, attributes] of source.matchAll(PIECE)) {
    if (closing) {
      if (open.pop() !== tag || attributes) result.fault ??= `unmatched end tag ${piece}`;
    } else if (tag) {
      result.fault ??= faultIn(tag, attributes, open);
      open.push(tag);
    } else {
      const text = decoded(piece);
      if (text === undefined) result.fault ??= `unescaped ${piece}`;
      result.text += text ?? piece;
      result.prose += open.includes("code") || open.includes("pre") ? " " : (text ?? piece);
    }
  }
  if (open.length > 0) result.fault ??= `can't find end tag for <${open.at(-1)}>`;
  return result;
}

function decoded(piece) {
  const [, number] = /^&#(\d+|x[\da-f]+);$/i.exec(piece) ?? [];
  if (number) return String.fromCodePoint(Number(`0${number}`));
  return /^[<>&]/.test(piece) ? ENTITIES[piece] : piece;
}

function faultIn(tag, attributes, open) {
  if (!Object.hasOwn(ATTRIBUTES, tag)) return `unsupported start tag <${tag}>`;
  if (!ATTRIBUTES[tag].test(attributes) || /&(?!lt;|gt;|amp;|quot;)/.test(attributes)) {
    return `bad attributes in <${tag}${attributes}>`;
  }
  if (tag === "code" && attributes && open.at(-1) !== "pre") return "a language outside <pre>";
  const outer = open.find((each) => !mayHold(each, tag));
  return outer && `<${tag}> inside <${outer}>`;
}

function mayHold(outer, inner) {
  if (outer === "code" || outer === "pre") return outer === "pre" && inner === "code";
  if (outer === "blockquote") return inner !== "blockquote";
  return STYLES.includes(inner) || (inner === "a" && outer !== "a");
}
