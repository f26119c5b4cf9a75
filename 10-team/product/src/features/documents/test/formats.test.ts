// What each kind of file reads as. The readers run in this process; documents.test.ts uses the real one.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { kindOf } from "../kinds.ts";
import { partOf } from "../parts.ts";
import { formatter } from "../readers/cell-format.ts";
import { readOffice } from "../readers/office.ts";
import { readPdf } from "../readers/pdf.ts";
import { changed, letterWith, sample } from "./samples.ts";

/** The file has no name, so its kind has to come from its content. */
async function textOf(bytes) {
  const { container } = kindOf({ name: "file", bytes });
  const sections = container === "pdf" ? readPdf(bytes) : await readOffice(bytes, container);
  return sections.map(({ text }) => text).join("\n\n");
}

test.each(["docx", "odt", "doc"])(
  "a .%s keeps its tables, lists, links and footnotes",
  async (type) => {
    const text = await textOf(sample(`letter.${type}`));
    expect(text).toContain(`# Lease of the garden flat

The rent is due on the first of each month.[^1]

The café downstairs shuts at ten. See [the house rules](https://example.com/rules).

| Item | Period | Amount |
| --- | --- | --- |
| Rent | Monthly | €950 |
| Water | (merged ↑) | €30 |
| Deposit | Once | €1,900 |

# Leaving

1. Give notice in writing.
2. Return both keys.`);
    expect(text).toContain("押金一个月内退还。\n\n[^1]: Or on the next working day.");
    // "never" was deleted with tracked changes.
    if (type === "doc") expect(text).toMatch(/^\[.*deleted with tracked changes may appear/);
    else
      expect(text).toMatch(/deposit is returned.*\[Comment( by Tenant)?: Ask for two weeks\.\]/s);
  },
);

test.each(["budget.xlsx", "budget-1904.xlsx"])("%s shows values as its cells do", async (name) => {
  expect(await textOf(sample(name))).toContain(`## Sheet 1: Spring

| Row | A | B | C | D | E |
| --- | --- | --- | --- | --- | --- |
| 1 | Item | Due | At | Tax | Cost |
| 2 | Boiler \\| flue | 2026-03-04 | 14:30 | 7.5% | $1,234.50 |
| 3 | Paint | (merged ↑) |  | 20.0% | $80.00 |
| 4 (hidden) | Gift |  |  |  | $20.00 |
| 5 | Total | (merged ←) | (merged ←) | (merged ←) | $1,334.50 |

## Sheet 2 (hidden): Workings

| Row | A | B |
| --- | --- | --- |
| 1 | Margin | 12 |

## Sheet 3: Who & where`);
});

test("a workbook that a program wrote: built-in formats, no cached values, and far corners", async () => {
  const formats = [0, 14, 10, 46, 22].map((id) => `<xf numFmtId="${id}"/>`).join("");
  const bytes = changed("budget.xlsx", {
    "xl/styles.xml": () => `<styleSheet><cellXfs>${formats}</cellXfs></styleSheet>`,
    "xl/worksheets/sheet1.xml": () => `<x:worksheet>
      <x:cols><x:col min="2" max="2" hidden="1"/></x:cols>
      <x:row><x:c s="1"><x:v>46085</x:v></x:c><x:c s="2"><x:v>0.5</x:v></x:c><x:c s="3"><x:v>1.5</x:v></x:c></x:row>
      <x:row><x:c s="4"><x:v>46085.75</x:v></x:c><x:c><x:v>123456789012345</x:v></x:c><x:c><x:f>B1*2</x:f><x:v/></x:c></x:row>
      <x:row r="1048576"><x:c t="b"><x:v>0</x:v></x:c><x:c t="e"><x:v>#N/A</x:v></x:c>
        <x:c r="XFD1048576" t="inlineStr"><x:is><x:t>a_x000A_b</x:t></x:is></x:c></x:row></x:worksheet>`,
  });
  expect(await textOf(bytes)).toContain(`| Row | A | B (hidden) | C | XFD |
| --- | --- | --- | --- | --- |
| 1 | 2026-03-04 | 50.00% | 36:00:00 |  |
| 2 | 2026-03-04 18:00 | 123456789012345 | =B1*2 (not calculated) |  |
| 1048576 | FALSE | #N/A |  | a<br>b |`);
});

test.each([
  ["ods", "## Sheet 2 (hidden): Workings"],
  ["xls", "hidden sheets, rows and columns are left out"],
])("a .%s has its dates, and tells of what is hidden", async (type, hidden) => {
  const text = await textOf(sample(`budget.${type}`));
  expect(text).toMatch(/\| 2026-03-04 \| 14:30(:00)? \| 7\.5% \| \$1,234\.50 \|/);
  expect(text).toContain(hidden);
});

test.each(["pptx", "odp"])("a .%s has numbered slides, with notes", async (type) => {
  expect(await textOf(sample(`talk.${type}`))).toBe(`## Slide 1: The allotment

What grew this year

Speaker notes: Thank the neighbours first.

## Slide 2

A slide with no title

## Slide 3: Harvest

| Crop | Kilos |
| --- | --- |
| Beans | 14 |`);
});

test("a PDF has its pages, and a figure stays under its heading beside an empty cell", async () => {
  const letter = await textOf(sample("letter.pdf"));
  expect(letter).toContain("rules.\n\n| Item | Period | Amount |\n| --- | --- | --- |\n| Rent |");
  expect(letter).toMatch(
    /\| Water \| {2}\| €30 \|.*## Page 2 of 2\n\nLeaving.*押金一个月内退还。/s,
  );
  // Its headings are set to the left, and its figures to the right.
  expect(await textOf(sample("budget.pdf"))).toContain(`| Item | Due | At | Tax | Cost |
| --- | --- | --- | --- | --- |
| Boiler \\| flue |  | 14:30 | 7.5% | $1,234.50 |`);
});

test("a PDF that only forbids copying gives its form's answers, and a sideways table", async () => {
  const text = await textOf(sample("restricted.pdf"));
  expect(text).toMatch(/Plot:\W+North 17\W+Shed:\W+\[x\]\W+Hens:\W+\[ \]/);
  expect(text).toMatch(/is \$45\^1\s+\[Comment: Paid in cash\.\]/);
  expect(text).toContain("| 1 March |  | 45.00 |\n| 9 March | 12.50 |  |");
});

test.each(["statement.pdf", "sideways.pdf"])(
  "%s keeps tables apart, and figures in their columns",
  async (name) => {
    const text = await textOf(sample(name));
    const head =
      "| Date | Description | Paid out | Paid in | Balance |\n| --- | --- | --- | --- | --- |";
    expect(text).toContain(`

${head}
| 2 March | Corner shop | 45.20 |  | 1,158.90 |
| 3 March | Wages |  | 2,500.00 | 3,658.90 |
| 4 March | Council tax | 130.00 |  | 3,528.90 |

Savings

${head}
| 1 May | Interest |  | 1.00 | 4,001.00 |

Order

| No. | Item | Qty | Code | Change |
| --- | --- | --- | --- | --- |
| 1. | Nails | 12 | 345 | 1 200,00 |
| 2. | Screws | (5) | 100 | 70,00 |`);
    // The second page has two short columns, and a line of Hebrew.
    expect(text.match(/(?<=Sentence\s)\d/g).join("")).toBe("1234567");
    expect(text).toContain("המחיר הוא 1,250.75 שקלים");
  },
);

test.each(["pdf", "docx", "odt"])("in a .%s, no two numbers run together", async (type) => {
  const text = await textOf(sample(`statement.${type}`));
  expect(text).toMatch(/Of 10\^6 cells, 10\^-3 die in 5[-‑]7 days\.(\[Hidden: Ask first\.\])?\n/);
});

test("an exponent in several runs is marked once, and a paragraph mark's style not at all", async () => {
  const up = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>';
  const run = (text, style = "") => `<w:r>${style}<w:t>${text}</w:t></w:r>`;
  const paragraph = `<w:p><w:pPr>${up}</w:pPr>${run(2)}${run(1, up)}${run(0, up)}</w:p>`;
  const word = changed("letter.docx", {
    "word/document.xml": (xml) => xml.replace("<w:body>", `$&${paragraph}`),
  });
  expect(await textOf(word)).toMatch(/^2\^10\n/);
  const slides = changed("talk.pptx", {
    "ppt/slides/slide1.xml": (xml) =>
      xml.replace("this year", '10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>6'),
  });
  expect(await textOf(slides)).toContain("What grew 10^6");
  const raised = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>';
  const workbook = changed("budget.xlsx", {
    "xl/sharedStrings.xml": (xml) => xml.replace(/<t[^>]*>Paint<\/t>/, raised),
  });
  expect(await textOf(workbook)).toContain("| 10^6 |");
});

test.each([
  ["0.00;[Red]0.00", -45, "45.00 (value -45)"],
  ["0.00;(0.00)", -45, "(45.00)"],
  ["#,##0,", 1234567, "1,235 (value 1234567)"],
  [";;;", 5, "(value 5)"],
  ["0.0E+00", 1234567, "1.2E+06"],
  ["#,##0 [$€-407]", 1234, "1,234 €"],
  ["mmm-yy", 46085, "2026-03"],
  ["[h]:mm", 1000.5, "24012:00"],
])("a cell in the format %s cannot be mistaken for another value", (code, value, shown) => {
  expect(formatter(code, false)(value)).toBe(shown);
});

test("a symbol in a .docx is not dropped", async () => {
  const symbol = (code) => `</w:t><w:sym w:font="Symbol" w:char="${code}"/><w:t>`;
  const bytes = letterWith([`1${symbol("F0B1")}5${symbol("F06D")}g${symbol("F0C0")}`]);
  expect(await textOf(bytes)).toMatch(/^1±5μg\[symbol\]\n/);
});

test("a sparse .ods has no empty rows, a header for each column, and its signs", async () => {
  const cell =
    '<table:table-cell office:value-type="float" office:value="-4"><text:p>4</text:p></table:table-cell>';
  const rows = [cell, "<table:table-cell/>", cell + cell].map(
    (cells) => `<table:table-row>${cells}</table:table-row>`,
  );
  const bytes = changed("budget.ods", {
    "content.xml": (xml) => xml.replace(/<table:table-row.*?(?=<\/table:table>)/s, rows.join("")),
  });
  expect(await textOf(bytes)).toContain(
    "| 4 (value -4) |  |\n| --- | --- |\n| 4 (value -4) | 4 (value -4) |",
  );
});

test("parts are within the limits, and together hold all of the text and every picture once", async () => {
  const text = fc.string({
    unit: fc.constantFrom("a", " ", "\n", "é", "😀", "word".repeat(40)),
    size: "medium",
  });
  const sections = fc.array(fc.record({ text, isScan: fc.boolean() }), { minLength: 1 });
  const limits = fc.record({
    output_bytes: fc.integer({ min: 800, max: 4000 }),
    output_lines: fc.integer({ min: 5, max: 60 }),
  });
  const property = fc.property(sections, limits, (given, limits) => {
    const all = given.map(({ text, isScan }, at) => ({
      title: `Page ${at + 1}`,
      text,
      picture: isScan ? at + 1 : undefined,
    }));
    const parts = [partOf(all, {}, limits)];
    while (parts.at(-1).more && parts.length < 1000)
      parts.push(partOf(all, parts.at(-1).more, limits));
    for (const { text, pages } of parts) {
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limits.output_bytes - 600);
      expect(text.split("\n").length).toBeLessThan(limits.output_lines);
      expect(pages.length).toBeLessThanOrEqual(1);
    }
    const joined = (some) => some.map(({ text }) => text.replace(/\[.*\]$|\n/g, "")).join("");
    expect(joined(parts)).toBe(joined(all));
    expect(parts.flatMap(({ pages }) => pages)).toEqual(
      all.flatMap(({ picture }) => picture ?? []),
    );
  });
  await fc.assert(property, { seed: 22, numRuns: 60 });
});

test("a zip bomb is refused before it is unpacked, whatever size it declares", async () => {
  const path = "word/document.xml";
  function declaring(size) {
    const bytes = changed("letter.docx", { [path]: (xml) => xml + " ".repeat(100_000) });
    // In the archive's directory, an entry's size comes 22 bytes before its name.
    bytes.writeUInt32LE(size, bytes.lastIndexOf(path) - 22);
    return bytes;
  }
  await expect(textOf(declaring(2 ** 31))).rejects.toThrow(
    "Unpacked, it is over the limit of 256 MiB.",
  );
  await expect(textOf(declaring(0))).rejects.toThrow(/larger than 1 bytes|damaged/);
});

test("a small workbook that repeats one long text is refused", async () => {
  const bytes = changed("budget.xlsx", {
    "xl/sharedStrings.xml": () => `<sst><si><t>${"a".repeat(30_000)}</t></si></sst>`,
    "xl/worksheets/sheet1.xml": () => '<row><c t="s"><v>0</v></c></row>'.repeat(1000),
  });
  await expect(textOf(bytes)).rejects.toThrow("Its text is over the limit of 16 MiB.");
});

test.each(["pdf", "odt"])("a locked .%s says so", async (type) => {
  await expect(textOf(sample(`locked.${type}`))).rejects.toThrow("is locked with a password");
});
