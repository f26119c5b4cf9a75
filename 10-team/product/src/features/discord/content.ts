// Extracts the visible content of a Discord message: its text, embeds, stickers and components.
import { isoTime, joinTexts } from "../../base/channels/content.ts";
import { type Content, nameOf } from "./message.ts";

/** The name of a role or a channel, or "" for the bot itself. */
export type NameFor = (id: string) => string | undefined;

/** The keys of a component that hold text for a person, and those that hold other components. */
const COMPONENT_TEXT = new Set(["content", "label", "placeholder", "description", "url"]);
const COMPONENT_PARTS = new Set("components accessory options groups items media file".split(" "));

/** `text` is what the author wrote, and `shared` is what the author only attached or linked to. */
export function contentOf(message: Content, nameFor: NameFor) {
  const { attachments, embeds, components, sticker_items, activity, shared_client_theme } = message;
  const described = attachments.map(
    ({ filename, description }) => description && `[${filename}: ${description}]`,
  );
  const shared = [
    ...embeds.map((embed) => ({ kind: "embed", text: embedText(embed) })),
    ...sticker_items.map(({ name }) => ({ kind: "sticker", text: name })),
    { kind: "components", text: joinTexts(componentTexts(components)) },
  ];
  const unread = { "an invitation to an activity": activity, "a theme": shared_client_theme };
  return {
    text: joinTexts([withNames(message, nameFor), pollText(message), ...described]).trim(),
    shared: shared.filter(({ text }) => text !== ""),
    unread: Object.entries(unread).flatMap(([what, isPresent]) => (isPresent ? what : [])),
  };
}

/** Replaces the numeric codes of people, roles, channels, emoji and times with readable text. */
function withNames({ content, mentions }: Content, nameFor: NameFor): string {
  return content
    .replace(/<([@#])[!&]?(\d+)>/g, (mention, sign, id) => {
      const person = mentions.find((each) => each.id === id);
      const name = nameFor(id) ?? (person && nameOf(person));
      return name === undefined ? mention : name && sign + name;
    })
    .replace(/<a?(:\w{1,32}:)\d+>/g, "$1")
    .replace(/<t:(-?\d{1,11})(?::\w)?>/g, (_, seconds) => isoTime(Number(seconds)));
}

function pollText({ poll }: Content): string | undefined {
  if (!poll) return undefined;
  const answers = poll.answers.map(({ answer_id, poll_media: { emoji, text } }) => {
    const votes = poll.results?.answer_counts.find(({ id }) => id === answer_id)?.count;
    return ["-", emoji?.name, text, votes && `(votes: ${votes})`].filter(Boolean).join(" ");
  });
  return joinTexts([`[A poll] ${poll.question.text ?? ""}`, ...answers]);
}

function embedText(embed: Content["embeds"][number]): string {
  const { provider, author, title, url, description, fields, image, video, footer } = embed;
  return joinTexts([
    provider?.name,
    author?.name,
    title,
    url,
    description,
    ...fields.map(({ name, value }) => `${name}: ${value}`),
    image?.url,
    video?.url,
    ...componentTexts(embed.components),
    footer?.text,
  ]);
}

function componentTexts(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(componentTexts);
  return Object.entries(Object(value)).flatMap(([key, inner]) => {
    if (typeof inner === "string") return COMPONENT_TEXT.has(key) ? inner : [];
    return COMPONENT_PARTS.has(key) ? componentTexts(inner) : [];
  });
}
