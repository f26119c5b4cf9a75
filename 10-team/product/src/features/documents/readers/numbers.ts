// Writes numbers so that they mean the same in plain text as they do on the page.

/** Excel keeps 15 digits. Its own General format would shorten a long account number. */
export function plainNumber(value: number): string {
  return String(Number(value.toPrecision(15)));
}

/** Adds a cell's value if its format hides it: a loss that is only red, or a sum in thousands. */
export function withValue(shown: string, value: number): string {
  const digits = shown.replace(/\P{Nd}/gu, "").length;
  const wholeDigits = Math.floor(Math.log10(Math.abs(value))) + 1;
  const hidesSize = value !== 0 && digits < Math.max(wholeDigits, 1) && !/\dE[+-]?\d/i.test(shown);
  const hidesSign = value < 0 && !/[-−(]/.test(shown);
  return hidesSize || hidesSign ? `${shown} (value ${plainNumber(value)})`.trim() : shown;
}

/** Marks raised text that is a number. Otherwise 10⁶ would read as 106, and €950¹ as €9501. */
export function raised(text: string): string {
  return /^[\d+−-]/.test(text) ? `^${text}` : text;
}
