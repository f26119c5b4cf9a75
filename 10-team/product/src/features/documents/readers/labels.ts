// anydoc does not say where a slide starts, or that something is hidden or is a comment. So these
// write that into the file's XML, as text, before anydoc reads it.
import type { Section } from "../job.ts";
import type { Archive } from "./archive.ts";
import { withValue } from "./numbers.ts";
import { markRuns, markSpans, stylesWith } from "./runs.ts";

/** A noncharacter, which Unicode sets aside for a program's own use. */
const SLIDE_MARK = "\ufdd0";
const DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main";
/** anydoc names sheets only if there are several, and does not show an empty one. */
const EMPTY_SHEET = '<table:table table:name=""/>';
/** LibreOffice follows a slide's table with a picture of it. */
const TABLE_PREVIEW = /(<\/table:table>)<draw:image\s[^<>]*\/>/g;
const DATE_CELL = /(office:date-value="([^"]*)"[^<>]*>\s*<text:p>)([^<]*)/g;
const NUMBER_CELL = /(office:value="([^"]*)"[^<>]*>\s*<text:p>)([^<]*)(?=<\/text:p>)/g;

function slideLabel(number: number, isHidden: boolean): string {
  return `${SLIDE_MARK}Slide ${number}${isHidden ? " (hidden)" : ""}`;
}

/** Adds a text box, as the first shape of each slide of a .pptx. */
export async function labelSlides(archive: Archive, main: string): Promise<void> {
  const paths = new Map((await archive.relationsOf(main)).map(({ id, path }) => [id, path]));
  const slides: string[] = [];
  await archive.walk(main, {
    open(tag, attributes) {
      const path =
        tag === "sldId" &&
        Object.values(attributes)
          .map((id = "") => paths.get(id))
          .find(Boolean);
      if (path) slides.push(path);
    },
  });
  for (const [index, path] of slides.entries()) {
    archive.rewrite(path, (xml) => {
      const label = slideLabel(index + 1, /<(\w+:)?sld\s[^<>]*\bshow="(0|false)"/.test(xml));
      const paragraph = `<p xmlns="${DRAWING}"><r><t>${label}</t></r></p>`;
      return markRuns(xml).replace(
        /<(\w+:)?spTree>/,
        `$&<$1sp><$1txBody>${paragraph}</$1txBody></$1sp>`,
      );
    });
  }
}

export function labelOpenDocument(archive: Archive): void {
  archive.rewrite("content.xml", (xml) => {
    const hiddenStyles = stylesWith(xml, /table:display="false"|presentation:visibility="hidden"/);
    const isHidden = (tag: string) => hiddenStyles.has(/:style-name="([^"]*)"/.exec(tag)?.[1]);
    let number = 0;

    function slide(tag: string): string {
      const box = `<draw:text-box><text:p>${slideLabel(++number, isHidden(tag))}</text:p></draw:text-box>`;
      return `${tag}<draw:frame presentation:class="title">${box}</draw:frame>`;
    }
    function sheet(tag: string): string {
      const label = `Sheet ${++number}${isHidden(tag) ? " (hidden)" : ""}: `;
      return tag.replace('table:name="', `$&${label}`);
    }

    const labelled = markSpans(xml).replace(
      /<office:annotation[ >].*?<\/office:annotation>/gs,
      asComment,
    );
    if (!xml.includes("<office:spreadsheet")) {
      return labelled.replace(/<draw:page(\s[^<>]*)?(?<!\/)>/g, slide).replace(TABLE_PREVIEW, "$1");
    }
    return labelled
      .replace(/<table:table\s[^<>]*>/g, sheet)
      .replace(DATE_CELL, asIsoDate)
      .replace(NUMBER_CELL, (_, start, value, shown) => start + withValue(shown, Number(value)))
      .replace("</office:spreadsheet>", `${EMPTY_SHEET}$&`);
  });
}

function asComment(annotation: string): string {
  const paragraphs = annotation.match(/<text:p[ >].*?<\/text:p>/gs) ?? [];
  return ` [Comment: ${paragraphs.join(" ").replace(/<[^<>]*>/g, "")}]`;
}

/** A date is written as it is for .xlsx, with its time if the cell shows one. */
function asIsoDate(_cell: string, start: string, value: string, shown: string): string {
  const [date, time = "00:00"] = value.split("T");
  return start + (shown.includes(":") ? `${date} ${time.slice(0, 8)}` : date);
}

/** Turns each slide's label into its heading, joined with the slide's title if that comes next. */
export function withSlideHeadings(sections: Section[]): Section[] {
  const labelOf = (section?: Section) => section?.text.split(SLIDE_MARK)[1];
  return sections.flatMap((section, index) => {
    const label = labelOf(section);
    if (!label) return section.title && labelOf(sections[index - 1]) ? [] : section;
    const next = sections[index + 1];
    const title =
      next?.title && !labelOf(next) ? `${label}: ${next.title.replaceAll("\n", " ")}` : label;
    return { title, text: `## ${title}` };
  });
}
