// The SQL queries that ranking and choosing notes need.
import type { Database } from "./database.ts";
import type { Hit } from "./index.ts";

export interface Occurrences {
  passages: { id: number; file: number; length: number; count: number }[];
  /** The sections that have the word in their label. */
  sections: number[];
}

export interface Candidate {
  id: number;
  section: number;
  file: number;
  /** In passages. */
  fileLength: number;
  standsAlone: 0 | 1;
  subject: string;
  date: string | null;
}

/** A passage, as the index has it. */
export type Stored = Omit<Hit, "score">;

type Totals = Record<"files" | "sections" | "passages" | "words", number>;

export type Corpus = ReturnType<typeof corpusOf>;

export function corpusOf({ sql }: Database) {
  return {
    totals: sql.get`SELECT * FROM totals` as Totals,

    /** SQLite has no function for its stemmer, so the words go through a table of their own. */
    stemsOf(words: string[]): string[] {
      sql.run`DELETE FROM asked`;
      sql.run`INSERT INTO asked VALUES (${words.join(" ")})`;
      return sql.all`SELECT term FROM asked_stems`.map(({ term }) => String(term));
    },

    /** Whole columns come back as JSON, which is several times quicker than row by row. */
    find(stem: string): Occurrences {
      const found = sql.get`
        SELECT json_group_array(id) AS ids, json_group_array(file) AS files,
          json_group_array(length) AS lengths
        FROM passage_stems CROSS JOIN passages ON id = doc WHERE term = ${stem}`;
      const [files, lengths] = [numbers(found?.files), numbers(found?.lengths)];
      const passages: Occurrences["passages"] = [];
      numbers(found?.ids).forEach((id, index) => {
        const last = passages.at(-1);
        if (last?.id === id) last.count++;
        else passages.push({ id, file: files[index] ?? 0, length: lengths[index] ?? 0, count: 1 });
      });
      const labels = sql.get`SELECT json_group_array(doc) AS ids FROM label_stems WHERE term = ${stem}`;
      return { passages, sections: [...new Set(numbers(labels?.ids))] };
    },

    /** The matches, the passages next to them, and up to `most` passages of the sections. */
    candidates(matches: number[], sections: number[], most: number): Candidate[] {
      const found = sql.get`
        WITH matches AS (SELECT value AS id FROM json_each(${JSON.stringify(matches)})),
          lenders AS (SELECT id FROM matches CROSS JOIN passages USING (id) WHERE NOT standsAlone),
          labelled AS (
            SELECT passages.id FROM json_each(${JSON.stringify(sections)}) AS wanted
            CROSS JOIN passages ON section = wanted.value LIMIT ${BigInt(most)})
        SELECT json_group_array(json_object('id', id, 'section', section, 'file', file,
          'fileLength', fileLength, 'standsAlone', standsAlone, 'subject', subject, 'date', date)) AS rows
        FROM passages WHERE id IN (
          SELECT id FROM matches UNION ALL SELECT id FROM labelled
          UNION ALL SELECT id - 1 FROM lenders UNION ALL SELECT id + 1 FROM lenders)`;
      return JSON.parse(String(found?.rows));
    },

    show(id: number): Stored {
      return storedFrom(sql.get`
        SELECT text, path, line, date, context FROM passages JOIN texts USING (id)
        JOIN files ON files.id = file WHERE passages.id = ${id}`);
    },

    /** The first lasting notes, in the order in which they get room in the budget. */
    lasting(most: number): Stored[] {
      return sql.all`
        SELECT text, path, line, date, context FROM lasting CROSS JOIN passages USING (id)
        CROSS JOIN texts USING (id) CROSS JOIN files ON files.id = file
        ORDER BY place, modified DESC, lasting.id LIMIT ${BigInt(most)}`.map(storedFrom);
    },

    /** The passages of one file that contain `part`. */
    containing(path: string, part: string): Stored[] {
      return sql.all`
        SELECT text, path, line, date, context FROM files CROSS JOIN passages ON file = files.id
        CROSS JOIN texts ON texts.id = passages.id
        WHERE path = ${path} AND instr(text, ${part})`.map(storedFrom);
    },
  };
}

function storedFrom(row: unknown): Stored {
  const { text, path, line, date, context } = row as Required<Stored>;
  return { text, path, line, ...(date && { date }), ...(context && { context }) };
}

function numbers(json: unknown): number[] {
  return JSON.parse(String(json));
}
