// Shows a spreadsheet's number as its cell does. A whole date is written as 2026-03-04, since
// 03/04/2026 is one day in London and another in New York.
import { format, getFormatDateInfo } from "numfmt";
import { plainNumber, withValue } from "./numbers.ts";

const DAYS_FROM_1900_TO_1904 = 1462;
const DATE = "yyyy-mm-dd";
const MONTH = "yyyy-mm";
/** As in `[$€-407]`. Excel keeps the reader's decimal point, but the library would take the country's. */
const CURRENCY_LOCALE = /(\[\$[^\]-]+)-[^\]]*\]/g;

/** The formats that a workbook uses by number, without spelling them out. */
const BUILT_IN: [number[], string][] = [
  [[1], "0"],
  [[2], "0.00"],
  [[3], "#,##0"],
  [[4], "#,##0.00"],
  [[5, 6, 37, 38, 41, 42], "#,##0;-#,##0"],
  [[7, 8, 39, 40, 43, 44], "#,##0.00;-#,##0.00"],
  [[9], "0%"],
  [[10], "0.00%"],
  [[11, 48], "0.00E+00"],
  [[12], "# ?/?"],
  [[13], "# ??/??"],
  // From 27 on, these are the dates and times of Chinese, Japanese and Korean workbooks.
  [[14, 15, 16, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58], DATE],
  [[17], MONTH],
  [[18], "h:mm AM/PM"],
  [[19], "h:mm:ss AM/PM"],
  [[20, 32, 34, 55], "h:mm"],
  [[21, 33, 35, 56], "h:mm:ss"],
  [[22], `${DATE} hh:mm`],
  [[45], "mm:ss"],
  [[46], "[h]:mm:ss"],
  [[47], "mm:ss.0"],
];

export type Show = (value: number) => string;

export function builtInFormat(id: number): string | undefined {
  return BUILT_IN.find(([ids]) => ids.includes(id))?.[1];
}

export function formatter(code: string | undefined, countsFrom1904: boolean): Show {
  if (!code || /^(general|@)$/i.test(code)) return plainNumber;
  const info = getFormatDateInfo(code);
  const { year, month, day, hours, minutes, seconds } = info;
  const isDate = year || month || day;
  const isTime = hours || minutes || seconds;
  const pattern = datePattern(info) ?? code.replace(CURRENCY_LOCALE, "$1]");
  const shift = countsFrom1904 && isDate ? DAYS_FROM_1900_TO_1904 : 0;
  return (value) => {
    try {
      const shown = format(pattern, value + shift, { nbsp: false });
      return isDate || isTime ? shown : withValue(shown, value);
    } catch {
      // The format is one that the library does not know.
      return plainNumber(value);
    }
  };
}

/** Year first, since Mar-26 may be a day or a month. */
function datePattern({ year, month, day, hours, seconds }: ReturnType<typeof getFormatDateInfo>) {
  if (!month) return undefined;
  if (!day) return year ? MONTH : undefined;
  if (!hours) return DATE;
  return `${DATE} ${seconds ? "hh:mm:ss" : "hh:mm"}`;
}
