// One request, whole, with every hidden character spelled out.
import {
  Action,
  ApiError,
  api,
  Buttons,
  CommandText,
  count,
  dotted,
  download,
  h,
  Icon,
  Muted,
  OutsideLink,
  Problem,
  revealed,
  sourceInWords,
  useRef,
  useState,
  when,
} from "brine/console";
import type { Card } from "../shapes.ts";
import { AnswerForm, type Payload } from "./answer-form.ts";
import { refreshCounts } from "./counts.ts";
import { Outcome, StateBadge } from "./outcome.ts";
import { inCollection, requestPathOf } from "./paths.ts";

const DOWNLOAD = "M12 4v11m-5-4 5 5 5-5M5 20h14";
const TOO_LATE = "This request had already ended, as shown here. Your answer changed nothing.";

interface RequestProps {
  card: Card;
  collection: string;
  reload(): Promise<void>;
}

export function RequestCard({ card, collection, reload }: RequestProps) {
  const { id, title, asks, answer } = card;
  const node = useRef<HTMLElement>(null);
  const [words, setWords] = useState("");
  const [wasRefused, setRefused] = useState(false);

  /** The card never shows what was pressed, but only what the server then says. */
  async function respond(payload: Payload): Promise<void> {
    const path = inCollection(collection, `${requestPathOf(id)}/responses`);
    try {
      await api.post(path, { payload, responder: "console" });
      setWords("");
      node.current?.focus({ preventScroll: true });
    } catch (error) {
      setRefused(error instanceof ApiError && error.status === 409);
      throw error;
    } finally {
      void refreshCounts().catch(() => {});
      await reload();
    }
  }

  // If it ended some other way, the words that were meant for it are still worth having.
  const isUnsent = words.trim() && !answer?.values.some(([, value]) => value === words.trim());
  return h(
    "article",
    { ref: node, class: "card request", tabIndex: -1, "aria-label": revealed(title) },
    h("header", null, h("h2", null, revealed(title)), h(StateBadge, { card })),
    h(Contents, { card, collection }),
    card.problems.map((problem) => h(Problem, null, problem)),
    h(Outcome, { card }),
    asks && h(AnswerForm, { asks, respond, onWords: setWords }),
    !asks && wasRefused && h(Problem, null, TOO_LATE),
    !asks && isUnsent && h("p", { class: "muted verbatim" }, `Not sent: ${words}`),
  );
}

function Contents({ card, collection }: Omit<RequestProps, "reload">) {
  const { id, state, message, body, source, created_at, due_at, tags, context, links } = card;
  const due =
    state === "pending" && due_at && `${card.session ? "expires" : "due"} ${when(due_at)}`;
  const place = context.map(([name, value]) =>
    name === "Cwd" ? `In ${value}` : `${name}: ${value}`,
  );

  const attachments = card.attachments.map(({ filename, size_bytes }) => {
    const path = `${requestPathOf(id)}/attachments/${encodeURIComponent(filename)}`;
    const run = () => download(inCollection(collection, path), filename);
    const size = h("span", { class: "muted" }, count(size_bytes, "byte"));
    return h(
      Action,
      { run },
      h(Icon, { path: DOWNLOAD }),
      h("span", null, revealed(filename), " ", size),
    );
  });
  return [
    h(
      Muted,
      null,
      revealed(
        dotted(id.slice(-6), source && sourceInWords(source), when(created_at), due, ...tags),
      ),
    ),
    message !== "" && message !== body && h("p", { class: "verbatim" }, revealed(message)),
    body !== "" && h(CommandText, { text: revealed(body) }),
    place.length > 0 && h(Muted, null, revealed(dotted(...place))),
    links.map(Link),
    attachments.length > 0 && h(Buttons, null, attachments),
  ];
}

/** The address is always shown, since a phone cannot hover to see where a label leads. */
function Link({ label, url, path }: Card["links"][number]) {
  const target = revealed(url ?? path ?? "");
  const isWeb = /^https?:\/\//i.test(target);
  const shown = isWeb ? h(OutsideLink, { href: target }, target) : target;
  return h("p", null, label && `${revealed(label)}: `, shown);
}
