// How long recall takes among 100,000 notes, beside a bare FTS5 query on the same text.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, report } from "./measure.ts";
import { load } from "./product.ts";
import { plainBm25 } from "./recall.ts";
import { compare, madeUpText, time } from "./searching.ts";

const NOTES = 100_000;
const QUERIES = 300;
const TOP = 20;

export async function recallSpeed(bench: Bench): Promise<void> {
  const { openIndex } = await load("src/features/memory/search/index.ts");
  const { sentence, query } = madeUpText();
  const texts = Array.from({ length: NOTES }, () => sentence(6, 30));
  const queries = Array.from({ length: QUERIES }, query);
  const bare = plainBm25(texts, join(bench.scratch, "bare.db"));

  for (const files of [2500, 50_000]) {
    const folder = join(bench.scratch, `recall-speed-${files}`);
    writeNotes(folder, texts, files);
    const now = () => new Date("2031-01-01");
    const open = () => openIndex({ folder, file: `${folder}.db`, now, warn: console.error });
    console.log(`Recall among 100,000 notes in ${files.toLocaleString("en")} files`);
    for (const label of ["first build", "restart, nothing changed"]) {
      const index = open();
      report(label, await time(() => index.search(queries[0], TOP)));
      index.close();
    }

    const index = open();
    await index.search("", TOP);
    await compare(
      queries,
      (query) => index.search(query, TOP),
      (query) => bare(query, TOP),
    );
    const long = texts.join(" ").slice(0, 2 ** 20);
    report("a query of 1 MiB", await time(() => index.search(long, TOP)));
    writeFileSync(join(folder, "new.md"), `- ${texts[0]}\n`);
    report("a search after an edit", await time(() => index.search(queries[0], TOP)));
    index.close();
  }
}

function writeNotes(folder: string, texts: string[], files: number): void {
  const each = texts.length / files;
  mkdirSync(join(folder, "daily-notes"), { recursive: true });
  for (let file = 0; file < files; file++) {
    const date = new Date(Date.UTC(2024, 0, 1 + (file % 2500))).toISOString().slice(0, 10);
    const bullets = texts.slice(file * each, (file + 1) * each).map((text) => `- ${text}\n`);
    writeFileSync(join(folder, "daily-notes", `${date}-${file}.md`), bullets.join(""));
  }
}
