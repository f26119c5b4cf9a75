// Reads an .xlsx workbook. anydoc can too, but it drops hidden sheets and rows without a word,
// which makes a total look wrong, and it needs about a kilobyte of memory for each cell.
import { DAMAGED, Refusal, type Section, textBudget } from "../job.ts";
import type { Archive } from "./archive.ts";
import { builtInFormat, formatter, type Show } from "./cell-format.ts";
import { raised } from "./numbers.ts";
import { isOn, readSheet, sheetTable, unescaped } from "./sheet.ts";

export async function readWorkbook(archive: Archive, main: string): Promise<Section[]> {
  const sheets: { name: string; id?: string; isHidden: boolean }[] = [];
  let countsFrom1904 = false;
  await archive.walk(main, {
    open(tag, { name = "", id, state = "visible", date1904 }) {
      if (tag === "workbookPr") countsFrom1904 ||= isOn(date1904);
      if (tag === "sheet") sheets.push({ name, id, isHidden: state !== "visible" });
    },
  });
  if (sheets.length === 0) throw new Refusal(DAMAGED);

  const relations = await archive.relationsOf(main);
  const pathOf = (type: string) => relations.find((each) => each.type === type)?.path;
  const strings = await sharedStrings(archive, pathOf("sharedStrings"));
  const styles = await numberStyles(archive, pathOf("styles"), countsFrom1904);

  const spend = textBudget();
  const sections: Section[] = [];
  for (const [index, { name, id, isHidden }] of sheets.entries()) {
    const title = `Sheet ${index + 1}${isHidden ? " (hidden)" : ""}: ${name}`;
    const path = relations.find((each) => each.id === id)?.path ?? "";
    const sheet = await readSheet(archive, path, { strings, styles });
    sections.push({ title, text: `## ${title}\n\n${sheetTable(sheet, spend)}` });
  }
  return sections;
}

async function sharedStrings(archive: Archive, path?: string): Promise<string[]> {
  const strings: string[] = [];
  if (!path) return strings;
  let current = "";
  // A Japanese workbook adds each word's pronunciation, which its cell does not show.
  let isPronunciation = false;
  let isRaised = false;
  await archive.walk(path, {
    open(tag, { val }) {
      if (tag === "si") current = "";
      if (tag === "si" || tag === "r") isRaised = false;
      if (tag === "vertAlign") isRaised = val === "superscript";
      if (tag === "rPh") isPronunciation = true;
    },
    close(tag, text) {
      if (tag === "t" && !isPronunciation) current += isRaised ? raised(text) : text;
      if (tag === "rPh") isPronunciation = false;
      if (tag === "si") strings.push(unescaped(current));
    },
  });
  return strings;
}

/** How each cell style shows a number, by the style's index. */
async function numberStyles(archive: Archive, path: string | undefined, countsFrom1904: boolean) {
  const styles: Show[] = [];
  if (!path) return styles;
  const codes = new Map<number, string | undefined>();
  let list = "";
  await archive.walk(path, {
    open(tag, { numFmtId, formatCode }) {
      const id = Number(numFmtId);
      if (tag === "numFmts" || tag === "cellXfs") list = tag;
      if (tag === "numFmt" && list === "numFmts") codes.set(id, formatCode);
      if (tag === "xf" && list === "cellXfs") {
        styles.push(formatter(codes.get(id) ?? builtInFormat(id), countsFrom1904));
      }
    },
    close(tag) {
      if (tag === list) list = "";
    },
  });
  return styles;
}
