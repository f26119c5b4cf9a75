import { api, Field, Form, h, Markdown, Page, useLoad, type View, whenLoaded } from "brine/console";

function Usage() {
  const loaded = useLoad("usage", () => api.get<{ days: unknown[] }>("usage"));
  const form = h(
    Form,
    { submit: console.log },
    h(Field, {
      label: "A",
      value: "b",
      options: [
        ["a", "A"],
        ["b", "B"],
      ],
    }),
    h(Field, { label: "T", value: "b", rows: 3 }),
  );
  return h(
    Page,
    { title: "Usage" },
    form,
    whenLoaded(loaded, ({ days }) => h(Markdown, { text: `**${days.length}** days` })),
  );
}

export default {
  title: "Usage",
  icon: "M5 20v-7m7 7V4m7 16V9",
  order: 90,
  Page: Usage,
} satisfies View;
