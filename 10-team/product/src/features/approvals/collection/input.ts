// Validates a new request, and turns it into the fields of its front matter.
import * as z from "zod";
import { excerpt } from "../../../lib/text.ts";
import { InboxError } from "./model.ts";
import { ACK, APPROVAL, KINDS, PRIORITIES, REQUEST } from "./standard-types.ts";

const MOST_ATTACHMENTS = 100;

const text = z.string().optional();

const attachment = z.object({
  filename: z.string().min(1),
  content_type: text,
  data_base64: z.string().refine(isBase64, "must be base64"),
});

/** As in Pickle, an empty text stands for the default. */
export const askInput = z.object({
  id: z
    .string()
    .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, "must be 1 to 64 of a-z, 0-9, _ and -")
    .optional(),
  title: z.string("must be given, as text").trim().min(1, "must not be empty"),
  message: text,
  body: text,
  source: text,
  kind: z.enum([...KINDS, ""], `must be one of ${KINDS.join(", ")}`).optional(),
  priority: z.enum([...PRIORITIES, ""], `must be one of ${PRIORITIES.join(", ")}`).optional(),
  response_type: text,
  dedupe_key: text,
  due_at: z.iso
    .datetime({ offset: true, error: "must be a time such as 2027-01-31T09:30:00Z" })
    .optional(),
  tags: z.array(z.string()).optional(),
  links: z.array(z.strictObject({ label: z.string(), url: text, path: text })).optional(),
  metadata: z.record(z.string(), z.unknown(), "must be a JSON object").nullish(),
  context: z
    .strictObject(
      { cwd: text, repo: text, task: text },
      "must be an object with no keys but cwd, repo and task. Put other data in metadata",
    )
    .nullish(),
  attachments: z.array(attachment).max(MOST_ATTACHMENTS).optional(),
});
export type AskInput = z.infer<typeof askInput>;

export function checkAsk(input: unknown): AskInput {
  const { data, error } = askInput.safeParse(input);
  if (data) return data;
  const problems = error.issues.slice(0, 5).map(({ path, message }) => {
    return `${path.join(".") || "it"}: ${excerpt(message, 200)}.`;
  });
  throw new InboxError("invalid", `The request is refused. ${problems.join(" ")}`);
}

/** With the defaults filled in, and what is empty left out. */
export function requestFields(input: AskInput, id: string, created: Date, attached: string[]) {
  const fields = {
    type: REQUEST,
    id,
    title: input.title,
    source: input.source || "agent",
    message: input.message || input.body?.trim().split(/[\r\n]/, 1)[0],
    kind: input.kind || "approval",
    priority: input.priority || "normal",
    response_type: responseTypeOf(input),
    created_at: created.toISOString(),
    due_at: input.due_at,
    dedupe_key: input.dedupe_key,
    tags: tidyTags(input.tags ?? []),
    links: input.links,
    attachment_paths: attached,
    metadata: input.metadata,
    context: input.context,
  };
  const isEmpty = (value: unknown) =>
    !value || (typeof value === "object" && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

export function responseTypeOf(input: AskInput): string {
  return input.response_type || (input.kind === "message" ? ACK : APPROVAL);
}

export function tidyTags(tags: string[]): string[] {
  const each = tags.flatMap((tag) => tag.split(","));
  return [...new Set(each.map((tag) => tag.trim().replace(/^#+/, "")))].filter(Boolean);
}

export function slugOf(title: string): string {
  const dashed = title.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return dashed.replace(/^-|-$/g, "").slice(0, 72) || "request";
}

function isBase64(data: string): boolean {
  return /^[A-Za-z0-9+/]*={0,2}$/.test(data.replace(/\s+/g, ""));
}
