// Shows a spreadsheet's number as its cell does. A whole date is written as 2026-03-04, since
// 03/04/2026 is one day in London and another in New York.
import { format, getFormatDateInfo } from "numfmt";

const DAYS_FROM_1900_TO_1904 = 1462;
const DATE = "yyyy-mm-dd";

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
  [[17], "mmm yyyy"],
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

/** Excel keeps 15 digits. Its own General format would shorten a long account number. */
export const plainNumber: Show = (value) => String(Number(value.toPrecision(15)));

export function builtInFormat(id: number): string | undefined {
  return BUILT_IN.find(([ids]) => ids.includes(id))?.[1];
}

export function formatter(code: string | undefined, countsFrom1904: boolean): Show {
  if (!code || /^(general|@)$/i.test(code)) return plainNumber;
  const { year, month, day, hours, seconds } = getFormatDateInfo(code);
  const time = seconds ? " hh:mm:ss" : " hh:mm";
  const pattern = day && month ? DATE + (hours ? time : "") : code;
  const shift = countsFrom1904 && (year || month || day) ? DAYS_FROM_1900_TO_1904 : 0;
  return (value) => {
    try {
      return format(pattern, value + shift, { nbsp: false });
    } catch {
      // The format is one that the library does not know.
      return plainNumber(value);
    }
  };
}
