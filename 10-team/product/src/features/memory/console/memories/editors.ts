// The pages that edit a whole file, and make a new one.
import {
  Action,
  ApiError,
  api,
  Buttons,
  Field,
  Form,
  goTo,
  h,
  Page,
  refusal,
  toast,
  useLoad,
  useState,
  type Values,
  whenLoaded,
} from "brine/console";
import type { ScopeFiles } from "../../shapes.ts";
import { BACK, pageOf, routeOf, whoseText } from "./addresses.ts";

const contentField = (value: string) =>
  h(Field, { label: "Content", name: "content", value, rows: 16, attributes: { class: "code" } });
const saveButton = (text: string) => h(Buttons, null, h("button", { class: "main" }, text));
const read = async (path: string) => (await api.get<{ content: string }>(routeOf(path))).content;

export function EditFile({ path }: { path: string }) {
  const loaded = useLoad(path, () => read(path));

  async function remove(): Promise<void> {
    const question = `Move ${path}, with every fact in it, to the trash folder on the server?`;
    if (!confirm(question)) return;
    await api.request("DELETE", routeOf(path));
    goTo(BACK.href);
    toast("Moved to the trash.");
  }

  const actions = h(Action, { run: remove, class: "danger" }, "Delete the file");
  return h(
    Page,
    {
      title: "Edit the file",
      about: path,
      back: { href: pageOf(path), label: "Its facts" },
      actions,
    },
    whenLoaded(loaded, (content) => h(FileForm, { path, content })),
  );
}

function FileForm({ path, content: opened }: { path: string; content: string }) {
  const [known, setKnown] = useState(opened);
  /** The file as the agent or another page has left it, once a save has been refused. */
  const [newer, setNewer] = useState<string>();

  async function save({ content = "" }: Values): Promise<void> {
    try {
      await api.put(routeOf(path), { content, previous: newer ?? known });
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) setNewer(await read(path));
      throw error;
    }
    // An empty file is stored as one line end.
    setKnown(content || "\n");
    setNewer(undefined);
    toast("Saved.");
  }

  const buttons = saveButton(newer === undefined ? "Save" : "Replace it with my version");
  return [
    h(Form, { submit: save, guarded: true, buttons }, contentField(opened)),
    newer !== undefined && [h("h2", null, "The file as it is now"), h("pre", null, newer)],
  ];
}

export function NewNote() {
  const loaded = useLoad("scopes", () => api.get<ScopeFiles[]>("memory/scopes"));

  async function save({ folder = "", path = "", content }: Values): Promise<void> {
    // A browser would follow these to another route before the server could refuse them.
    if (/(^|\/)\.\.?\//.test(path.trim()))
      throw refusal("path", "It may not hold . or .. as a folder.");
    const file = folder + path.trim().replace(/(\.md)?$/i, ".md");
    await api.post(routeOf(file), { content });
    goTo(pageOf(file));
    toast("Saved.");
  }

  function form(scopes: ScopeFiles[]) {
    const options = scopes.flatMap(({ folder, whose }): [string, string][] =>
      folder === null ? [] : [[folder, whoseText(whose)]],
    );
    return h(
      Form,
      { submit: save, guarded: true, buttons: saveButton("Save") },
      h(Field, { label: "Where", name: "folder", options, value: options[0]?.[0] }),
      h(Field, {
        label: "Path",
        name: "path",
        required: true,
        verbatim: true,
        hint: "Such as topics/food.md",
      }),
      contentField(""),
    );
  }
  return h(Page, { title: "New note", back: BACK }, whenLoaded(loaded, form));
}
