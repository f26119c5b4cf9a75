// How long a document takes to reach the model, and whether that grows faster than its length.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { startFakeModel } from "./fake-model.ts";
import { installedBrine } from "./installed.ts";
import { type Bench, medians, report, timeNode } from "./measure.ts";
import { PACKAGE } from "./product.ts";

const SAMPLES = join(PACKAGE, "product/src/features/documents/test/samples");
const AdmZip = createRequire(join(PACKAGE, "package.json"))("adm-zip");
const SENTENCE = "The tenant keeps the garden wall in good repair, and the owner keeps the roof.";

/** Each makes a file of this many units. */
const KINDS = [
  { unit: "pages of PDF", perHundred: 100, make: pdf },
  { unit: "paragraphs of Word", perHundred: 2000, make: letter },
  { unit: "rows of 10 cells", perHundred: 5000, make: workbook },
];

/** `pages` sets the size of the shorter files. The longer are ten times that. */
export async function documents(bench: Bench, pages = 100): Promise<void> {
  const launcher = installedBrine(bench);
  const model = await startFakeModel();
  const env = {
    HOME: bench.scratch,
    ANTHROPIC_API_KEY: "sk-bench-0123456789",
    ANTHROPIC_BASE_URL: model.url,
  };

  async function time(label: string, bytes: Buffer): Promise<void> {
    const file = join(bench.scratch, "document");
    writeFileSync(file, bytes);
    const workspace = join(bench.scratch, "documents");
    const args = [launcher, "-w", workspace, "--no-session", "-p", "Sum it up", `@${file}`];
    const [median = 0] = await medians([() => timeNode({ args, env, expect: "pong" })], 3);
    report(label, median);
  }

  try {
    console.log("A whole run of -p with one file");
    await time("A line of text", Buffer.from(SENTENCE));
    for (const { unit, perHundred, make } of KINDS) {
      const short = Math.ceil((perHundred * pages) / 100);
      for (const size of [short, short * 10]) await time(`${size} ${unit}`, make(size));
    }
    await time("5 scanned pages", readFileSync(join(SAMPLES, "scans.pdf")));
  } finally {
    model.stop();
  }
}

const times = (length: number, make: (index: number) => string) =>
  Array.from({ length }, (_, index) => make(index)).join("");

/** Forty lines to a page. It has no table of offsets, which readers work out for themselves. */
function pdf(pages: number): Buffer {
  const text = `BT /F 11 Tf 16 TL 50 760 Td ${times(40, () => `(${SENTENCE}) ' `)} ET`;
  const font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  const kids = times(pages, (index) => `${index + 4} 0 R `);
  const page = "<< /Type /Page /Parent 2 0 R /Contents 3 0 R >>";
  return Buffer.from(`%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
2 0 obj << /Type /Pages /Count ${pages} /Kids [${kids}] /MediaBox [0 0 600 800] /Resources ${font} >> endobj
3 0 obj << /Length ${text.length} >> stream\n${text}\nendstream endobj
${times(pages, (index) => `${index + 4} 0 obj ${page} endobj\n`)}trailer << /Root 1 0 R >>`);
}

function letter(paragraphs: number): Buffer {
  const xml = times(paragraphs, () => `<w:p><w:r><w:t>${SENTENCE} ${SENTENCE}</w:t></w:r></w:p>`);
  return changed("letter.docx", "word/document.xml", /<w:body>/, `$&${xml}`);
}

function workbook(rows: number): Buffer {
  const cells = (row: number) => times(10, (column) => `<c><v>${row * column}</v></c>`);
  const xml = `<sheetData>${times(rows, (row) => `<row>${cells(row)}</row>`)}</sheetData>`;
  return changed("budget.xlsx", "xl/worksheets/sheet1.xml", /<sheetData>.*<\/sheetData>/s, xml);
}

function changed(sample: string, part: string, old: RegExp, xml: string): Buffer {
  const zip = new AdmZip(join(SAMPLES, sample), { noSort: true });
  zip.updateFile(part, Buffer.from(zip.readAsText(part).replace(old, xml)));
  return zip.toBuffer();
}
