// The facts that were deleted here, which can be put back.
import {
  Action,
  api,
  Buttons,
  dotted,
  Empty,
  h,
  Markdown,
  Muted,
  Page,
  toast,
  useLoad,
  when,
  whenLoaded,
} from "brine/console";
import type { DeletedFact } from "../../shapes.ts";
import { BACK, placeText } from "./addresses.ts";

export function Deleted() {
  const loaded = useLoad("deleted", () => api.get<DeletedFact[]>("memory/deleted"));

  function row({ id, file, text, time }: DeletedFact) {
    async function restore(): Promise<void> {
      await api.request("POST", `memory/deleted/${id}/restore`).finally(loaded.reload);
      toast("Restored.");
    }
    async function purge(): Promise<void> {
      if (!confirm("Delete this fact for good?")) return;
      await api.request("DELETE", `memory/deleted/${id}`).finally(loaded.reload);
    }
    const name = text.slice(0, 80);
    const words = h("div", { class: "prose" }, h(Markdown, { text }));
    return h(
      "li",
      { key: id, class: "row" },
      h("div", null, words, h(Muted, null, dotted(placeText(file), `Deleted ${when(time)}`))),
      h(
        Buttons,
        null,
        h(
          Action,
          { run: purge, class: "quiet danger", label: `Delete for good: ${name}` },
          "Delete for good",
        ),
        h(Action, { run: restore, label: `Restore: ${name}` }, "Restore"),
      ),
    );
  }

  const content = whenLoaded(loaded, (facts) =>
    facts.length > 0
      ? h("ul", { class: "rows fact-list" }, facts.map(row))
      : h(
          Empty,
          { title: "Nothing to restore" },
          "A fact that you delete in the console is kept here.",
        ),
  );
  return h(Page, { title: "Deleted facts", back: BACK }, content);
}
