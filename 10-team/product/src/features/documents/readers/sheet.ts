// Reads one sheet of a workbook, and writes it as a table with its row numbers and column letters.
import type { Archive, Attributes } from "./archive.ts";
import type { Show } from "./cell-format.ts";
import { plainNumber } from "./numbers.ts";
import { MERGED, tableHead, tableRow } from "./table.ts";

const LETTERS = 26;
const BEFORE_A = 64;

interface Row {
  number: number;
  isHidden: boolean;
  /** By column, counted from 1. */
  cells: Record<number, string>;
}
interface Position {
  row: number;
  column: number;
}
interface Sheet {
  /** Only those that hold something. */
  rows: Row[];
  columns: Set<number>;
  hiddenColumns: { from: number; to: number }[];
  merges: { from: Position; to: Position }[];
}
interface Cell {
  attributes: Attributes;
  value: string;
  formula?: string;
}
interface Shared {
  strings: string[];
  styles: Show[];
}

export const isOn = (flag?: string) => flag === "1" || flag === "true";

/** Excel writes a control character as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

export async function readSheet(archive: Archive, path: string, shared: Shared): Promise<Sheet> {
  const sheet: Sheet = { rows: [], columns: new Set(), hiddenColumns: [], merges: [] };
  let row: Row = { number: 0, isHidden: false, cells: {} };
  let column = 0;
  let cell: Cell = { attributes: {}, value: "" };

  function open(tag: string, attributes: Attributes): void {
    const { r: reference, hidden, min, max, ref = "" } = attributes;
    if (tag === "c") {
      column = reference ? positionOf(reference).column : column + 1;
      cell = { attributes, value: "" };
    } else if (tag === "row") {
      row = { number: Number(reference ?? row.number + 1), isHidden: isOn(hidden), cells: {} };
      column = 0;
    } else if (tag === "col" && isOn(hidden)) {
      sheet.hiddenColumns.push({ from: Number(min), to: Number(max) });
    } else if (tag === "mergeCell") {
      const [from = "", to = from] = ref.split(":");
      sheet.merges.push({ from: positionOf(from), to: positionOf(to) });
    }
  }

  function close(tag: string, text: string): void {
    if (tag === "v" || tag === "t") cell.value += text;
    if (tag === "f") cell.formula = text;
    const shown = tag === "c" && textOf(cell, shared);
    if (!shown) return;
    if (sheet.rows.at(-1) !== row) sheet.rows.push(row);
    row.cells[column] = shown;
    sheet.columns.add(column);
  }

  await archive.walk(path, { open, close });
  return sheet;
}

function textOf({ attributes, value, formula }: Cell, { strings, styles }: Shared): string {
  const { t: type = "n", s: style = 0 } = attributes;
  if (value === "") {
    // A program that writes a workbook often leaves its formulas for Excel to work out.
    return formula === undefined || type === "str" ? "" : `=${formula} (not calculated)`;
  }
  if (type === "s") return strings[Number(value)] ?? "";
  if (type === "b") return isOn(value) ? "TRUE" : "FALSE";
  if (type !== "n" || Number.isNaN(Number(value))) return unescaped(value);
  return (styles[Number(style)] ?? plainNumber)(Number(value));
}

/** Empty rows and columns are left out. `spend` sees each line, and throws if there are too many. */
export function sheetTable(sheet: Sheet, spend: (text: string) => string): string {
  if (sheet.rows.length === 0) return "[No cell holds anything.]";
  const columns = [...sheet.columns].sort((first, second) => first - second);
  const marked = (name: string, isHidden: boolean) => (isHidden ? `${name} (hidden)` : name);
  const letters = columns.map((column) => {
    const isHidden = sheet.hiddenColumns.some(({ from, to }) => from <= column && column <= to);
    return marked(lettersOf(column), isHidden);
  });

  const waiting = sheet.merges.toSorted((first, second) => second.from.row - first.from.row);
  let merges: Sheet["merges"] = [];
  const lines = sheet.rows.map(({ number, isHidden, cells }) => {
    while ((waiting.at(-1)?.from.row ?? Number.NaN) <= number) merges.push(...waiting.splice(-1));
    merges = merges.filter(({ to }) => to.row >= number);
    const texts = columns.map((column) => {
      const start = merges.find(
        ({ from, to }) => from.column <= column && column <= to.column,
      )?.from;
      if (start && start.row < number) return MERGED.above;
      return start && start.column < column ? MERGED.left : (cells[column] ?? "");
    });
    return spend(tableRow([marked(String(number), isHidden), ...texts]));
  });
  return `${tableHead(["Row", ...letters])}\n${lines.join("\n")}`;
}

/** From a reference such as `AB12`. */
function positionOf(reference: string): Position {
  const [, letters = "", digits] = /([A-Z]{1,3})\$?(\d*)/.exec(reference) ?? [];
  let column = 0;
  for (const letter of letters) column = column * LETTERS + letter.charCodeAt(0) - BEFORE_A;
  return { row: Number(digits), column };
}

function lettersOf(column: number): string {
  if (column === 0) return "";
  const last = ((column - 1) % LETTERS) + 1;
  return lettersOf((column - last) / LETTERS) + String.fromCharCode(BEFORE_A + last);
}
