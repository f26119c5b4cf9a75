// The approval inbox: what is waiting, what has ended, and one request by itself.
import {
  type Address,
  ApiError,
  api,
  Empty,
  h,
  NAME,
  Page,
  useLoad,
  useRef,
  type View,
  whenLoaded,
} from "brine/console";
import type { Card, CardPage } from "../../shapes.ts";
import { RequestCard } from "../card.ts";
import { counts, WaitingCount } from "../counts.ts";
import { isUnderWay } from "../outcome.ts";
import { cardPathOf, inCollection, OWN } from "../paths.ts";

const EARLIER_AT_ONCE = 25;

type InCollection = { collection: string };

function Approvals({ part, query }: Address) {
  const collection = query.get("collection") ?? OWN;
  if (part === "earlier") return h(Earlier, { collection });
  return part ? h(One, { id: part, collection }) : h(Inbox, { collection });
}

const backTo = (collection: string) => ({
  href: inCollection(collection, "#/approvals"),
  label: "Approvals",
});
const loadCard = (collection: string, id: string) =>
  api.get<Card>(inCollection(collection, cardPathOf(id)));

function listOf(cards: Card[], collection: string, reload: () => Promise<void>) {
  const drawn = cards.map((card) => h(RequestCard, { key: card.id, card, collection, reload }));
  return h("div", { class: "cards" }, drawn);
}

/** A new card goes last, and one that has ended stays, so that no other slides under a finger. */
async function refreshed(shown: Card[], collection: string): Promise<Card[]> {
  const waiting = await api.get<Card[]>(inCollection(collection, "approvals/waiting"));
  const fresh = new Map(waiting.map((card) => [card.id, card]));

  async function latest(card: Card): Promise<Card | undefined> {
    const mayChange = card.state === "pending" || card.state === "conflict" || isUnderWay(card);
    return (
      fresh.get(card.id) ??
      (mayChange ? await loadCard(collection, card.id).catch(unlessGone) : card)
    );
  }
  const kept = (await Promise.all(shown.map(latest))).filter((card) => card !== undefined);
  const known = new Set(kept.map(({ id }) => id));
  return [...kept, ...waiting.filter(({ id }) => !known.has(id))];
}

function unlessGone(error: unknown): undefined {
  if (!(error instanceof ApiError && error.status === 404)) throw error;
}

function Inbox({ collection }: InCollection) {
  const shown = useRef<Card[]>([]);
  const loaded = useLoad(collection, () => refreshed(shown.current, collection), { polls: true });
  shown.current = loaded.data ?? [];
  const href = inCollection(collection, "#/approvals/earlier");
  const nothing = "When an agent needs your consent or an answer, it asks here.";
  return h(
    Page,
    { title: "Approvals", actions: h("a", { class: "button", href }, "Earlier") },
    h(Picker, { collection, page: "#/approvals" }),
    whenLoaded(loaded, (cards) =>
      cards.length > 0
        ? listOf(cards, collection, loaded.reload)
        : h(Empty, { title: "Nothing is waiting" }, nothing),
    ),
  );
}

function Earlier({ collection }: InCollection) {
  const limit = useRef(EARLIER_AT_ONCE);
  const query = () => new URLSearchParams({ collection, limit: String(limit.current) });
  const load = () => api.get<CardPage>(`approvals/earlier?${query()}`);
  const loaded = useLoad(collection, load, { polls: true });

  function showOlder(): Promise<void> {
    limit.current += EARLIER_AT_ONCE;
    return loaded.reload();
  }

  const none = "A request comes here once it has been answered, or has ended some other way.";
  return h(
    Page,
    { title: "Earlier requests", back: backTo(collection) },
    h(Picker, { collection, page: "#/approvals/earlier" }),
    whenLoaded(loaded, ({ cards, hasMore }) => [
      cards.length > 0
        ? listOf(cards, collection, loaded.reload)
        : h(Empty, { title: "None yet" }, none),
      hasMore && h("button", { onClick: showOlder }, "Show older requests"),
    ]),
  );
}

function One({ id, collection }: InCollection & { id: string }) {
  const loaded = useLoad(id, () => loadCard(collection, id), { polls: true });
  const card = whenLoaded(loaded, (card) => listOf([card], collection, loaded.reload));
  return h(Page, { title: "Request", back: backTo(collection) }, card);
}

/** Links, so that what waits in another collection is seen without opening a menu. */
function Picker({ collection, page }: InCollection & { page: string }) {
  const all = counts
    .use()
    .toSorted((a, b) => Number(b.collection === OWN) - Number(a.collection === OWN));
  if (all.length < 2) return null;
  const links = all.map(({ collection: name, count }) => {
    const current = name === collection ? "true" : undefined;
    const label = (name === OWN ? NAME : name) + (count > 0 ? ` (${count})` : "");
    return h(
      "a",
      { key: name, class: "button", href: inCollection(name, page), "aria-current": current },
      label,
    );
  });
  return h(
    "div",
    { class: "buttons collections", role: "group", "aria-label": "Collections" },
    links,
  );
}

export default {
  title: "Approvals",
  icon: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  order: 20,
  Page: Approvals,
  Badge: WaitingCount,
} satisfies View;
