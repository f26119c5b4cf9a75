// Reads a Word, Excel, PowerPoint or OpenDocument file, or an EPUB, choosing by what it holds.
import { LOCKED, Refusal, type Section } from "../job.ts";
import { type Archive, openArchive } from "./archive.ts";
import { labelOpenDocument, labelSlides, withSlideHeadings } from "./labels.ts";
import { sectionsOf } from "./markdown.ts";
import { markRuns } from "./runs.ts";

/** What the parser cannot tell in the older formats. The model must know, or it would trust the text. */
const CAVEATS: Record<string, string> = {
  doc: "[This is an old .doc file. Text that was deleted with tracked changes may appear as ordinary text, raised digits join the number before them, and comments and page headers are left out. A copy saved as .docx has none of these faults.]",
  xlsx: "[In this format, hidden sheets, rows and columns are left out, and a negative number that is only shown in red has no sign. A copy saved as .xlsx has neither fault.]",
  ppt: "[This is an old .ppt file. Its slides are not numbered, a table comes one cell to a line, and raised digits join the number before them. A copy saved as .pptx has none of these faults.]",
};
const MARGINS: Record<string, string> = {
  header: "Page header",
  footer: "Page footer",
  comments: "Comment",
};

export async function readOffice(bytes: Buffer, container: "zip" | "compound"): Promise<Section[]> {
  if (container === "compound") return await converted(bytes);
  const archive = openArchive(bytes);
  const main = (await archive.relationsOf("")).find(({ type }) => type === "officeDocument")?.path;

  if (main?.endsWith("workbook.xml")) {
    return await (await import("./workbook.ts")).readWorkbook(archive, main);
  }
  if (main?.endsWith("presentation.xml")) {
    await labelSlides(archive, main);
    return await converted(archive.toBytes());
  }
  if (main?.endsWith(".xml")) {
    const notes = (await archive.relationsOf(main)).filter(
      ({ type, path }) => /^(foot|end)notes$/.test(type) && archive.has(path),
    );
    for (const path of [main, ...notes.map(({ path }) => path)]) archive.rewrite(path, markRuns);
    return await converted(archive.toBytes(), await marginsOf(archive, main));
  }
  if (!archive.has("content.xml")) return await converted(bytes);
  const manifest = "META-INF/manifest.xml";
  if (archive.has(manifest) && archive.read(manifest).includes("encryption-data")) {
    throw new Refusal(LOCKED);
  }
  labelOpenDocument(archive);
  return await converted(archive.toBytes());
}

async function converted(bytes: Buffer, after: Section[] = []): Promise<Section[]> {
  const { format = "", document } = (await import("./anydoc.ts")).parse(bytes);
  const isPresentation = ["ppt", "pptx", "odp"].includes(format);
  const body = [...withSlideHeadings(sectionsOf(document, isPresentation)), ...after];
  const caveat = CAVEATS[format];
  if (body.length === 0) body.push({ text: "[No text was found. The file is empty, or damaged.]" });
  return caveat ? [{ text: caveat }, ...body] : body;
}

/** A Word file's page headers, footers and comments, which the parser leaves out. */
async function marginsOf(archive: Archive, main: string): Promise<Section[]> {
  const lines = new Set<string>();
  for (const { type, path } of await archive.relationsOf(main)) {
    const kind = MARGINS[type];
    if (!kind || !archive.has(path)) continue;
    let [label, words] = [kind, ""];
    await archive.walk(path, {
      open(tag, { author }) {
        if (tag === "comment") label = author ? `${kind} by ${author}` : kind;
      },
      close(tag, text) {
        if (tag === "t") words += text;
        if (["p", "tab", "br"].includes(tag)) words += " ";
        if (!["comment", "hdr", "ftr"].includes(tag)) return;
        if (words.trim()) lines.add(`[${label}: ${words.trim()}]`);
        words = "";
      },
    });
  }
  return lines.size > 0 ? [{ title: "Headers and comments", text: [...lines].join("\n") }] : [];
}
