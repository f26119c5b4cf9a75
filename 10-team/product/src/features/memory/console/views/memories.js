// The memory's files: a list, a search as the agent would make it, and an editor.
import { buttons, element, empty, linkRow, muted, page, toast } from "../lib/dom.js";
import {
  action,
  editor,
  field,
  finish,
  markSaved,
  refusal,
  searchBox,
  VERBATIM,
} from "../lib/forms.js";

const MOST_FOUND = 30;
const BACK = { href: "#/memories", label: "Memories" };

const pathOf = (file) => `memories/${file.split("/").map(encodeURIComponent).join("/")}`;
const text = (value) => field("Content", "content", { value, rows: 16, class: "code" });
const saveButton = () => buttons(element("button", { class: "main" }, "Save"));

export function memories(api) {
  async function files() {
    const folderOf = (file) => file.slice(0, file.lastIndexOf("/") + 1);
    const folders = [...Map.groupBy(await api.get("memories"), folderOf)];
    if (folders.length === 0)
      return empty("Nothing is remembered yet", "Notes appear here as the agent learns.");
    folders.sort(([first], [second]) => first.localeCompare(second));
    return folders.map(([folder, inside]) => {
      const rows = inside.map((file) => linkRow(`#/${pathOf(file)}`, file.slice(folder.length)));
      return [folder !== "" && element("h2", folder), element("div", { class: "rows" }, rows)];
    });
  }

  async function found(q) {
    const hits = await api.get(`recall?${new URLSearchParams({ q, k: MOST_FOUND })}`);
    const rows = hits.map(({ text, path, line }) =>
      linkRow(`#/${pathOf(path)}`, text, muted(`${path}, line ${line}`)),
    );
    return [
      element("div", { class: "rows" }, rows),
      empty("No match", "Nothing like that is remembered."),
    ];
  }

  async function list(q) {
    const actions = element("a", { class: "button main", href: "#/memories?new" }, "New note");
    const content = q ? await found(q) : await files();
    return page(
      { title: "Memories", actions },
      searchBox("Search the memory", "memories", q),
      content,
    );
  }

  function create() {
    async function save({ path, content }) {
      // A browser would follow these to another route before the server could refuse them.
      if (/(^|\/)\.\.?\//.test(path)) throw refusal("path", "It may not hold . or .. as a folder.");
      const file = path.trim().replace(/(\.md)?$/i, ".md");
      await api.post(pathOf(file), { content });
      finish(`/${pathOf(file)}`, "Saved.");
    }
    const path = field("Path", "path", {
      required: true,
      hint: "Such as topics/food.md",
      ...VERBATIM,
    });
    return page({ title: "New note", back: BACK }, editor(save, path, text(), saveButton()));
  }

  async function edit(file) {
    const read = async () => (await api.get(pathOf(file))).content;
    let known = await read();
    async function save({ content }) {
      // The agent writes to these files too.
      const question = "The file has changed since you opened it. Replace it with your version?";
      if ((await read()) !== known && !confirm(question)) return;
      await api.put(pathOf(file), { content });
      known = await read();
      if (node.elements.content.value === content) markSaved();
      toast("Saved.");
    }
    async function remove() {
      if (!confirm(`Move ${file} to the trash?`)) return;
      await api.request("DELETE", pathOf(file));
      finish("/memories", "Moved to the trash.");
    }
    const node = editor(save, text(known), saveButton());
    return page(
      { title: file, back: BACK, actions: action("Delete", remove, { class: "danger" }) },
      node,
    );
  }

  return {
    title: "Memories",
    icon: "M12 7c-2-2-5-2.5-9-2v13c4-.5 7 0 9 2 2-2 5-2.5 9-2V5c-4-.5-7 0-9 2v13",
    show: (file, query) => (file ? edit(file) : query.has("new") ? create() : list(query.get("q"))),
  };
}
