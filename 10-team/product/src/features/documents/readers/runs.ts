// anydoc reads raised and hidden text as ordinary text, and drops Word's symbols and non-breaking
// hyphens. So 10⁶ would be 106, 5‑7 would be 57, and 5 μg would be 5 g. These write such things into
// the XML, as text, before anydoc reads it.
import { raised } from "./numbers.ts";

const hidden = (text: string) => (text.trim() ? `[Hidden: ${text}]` : text);

/** In Word and PowerPoint: a run's properties, up to its text, and then that text. */
const RUN = /(<[wa]:rPr\b(?:(?!<\/?[wa]:[rp][ >]).)*?<[wa]:t(?: [^<>]*)?>)([^<]*)/gs;
const FORMER_PROPERTIES = /<w:rPrChange\b[^<>]*(?<!\/)>.*?<\/w:rPrChange>/gs;
const RAISED = /"superscript"|\bbaseline="[1-9]/;
const HIDDEN = /<w:vanish( w:val="(true|1|on)")? ?\/>/;
const BETWEEN_NEIGHBOURS = /^<\/[wa]:t><\/[wa]:r><[wa]:r( [^<>]*)?>$/;

/** By font and code. Only those that are common beside a number or in a form. */
const SYMBOLS: Record<string, Record<string, string>> = {
  Symbol: { "2D": "−", "6D": "μ", A3: "≤", B0: "°", B1: "±", B3: "≥", B4: "×", B8: "÷", BB: "≈" },
  Wingdings: { "6F": "☐", A8: "☐", FB: "✗", FC: "✓", FD: "☒", FE: "☑" },
};

function symbolText(tag: string): string {
  const font = /w:font="([^"]*)"/.exec(tag)?.[1] ?? "";
  const code = /w:char="\w*(\w\w)"/.exec(tag)?.[1]?.toUpperCase() ?? "";
  return `<w:t>${SYMBOLS[font]?.[code] ?? "[symbol]"}</w:t>`;
}

export function markRuns(original: string): string {
  const xml = original
    .replace(FORMER_PROPERTIES, "")
    .replace(/<w:sym [^<>]*\/>/g, symbolText)
    .replace(/<w:noBreakHyphen ?\/>/g, "<w:t>-</w:t>");
  let endOfRaised: number | undefined;
  return xml.replace(RUN, (run: string, start: string, text: string, at: number) => {
    if (HIDDEN.test(start)) return start + hidden(text);
    if (!RAISED.test(start)) return run;
    // An editor may split one exponent into several runs.
    const goesOn = endOfRaised !== undefined && BETWEEN_NEIGHBOURS.test(xml.slice(endOfRaised, at));
    endOfRaised = at + run.length;
    return goesOn ? run : start + raised(text);
  });
}

/** The same for OpenDocument, where a span names a style. */
export function markSpans(xml: string): string {
  const raisedStyles = stylesWith(xml, /style:text-position="(?:super|[1-9])/);
  const hiddenStyles = stylesWith(xml, /text:display="none"/);
  const span = /(<text:span text:style-name="([^"]*)">)([^<]*)/g;
  return xml.replace(span, (whole, start: string, style: string, text: string) => {
    if (hiddenStyles.has(style)) return start + hidden(text);
    return raisedStyles.has(style) ? start + raised(text) : whole;
  });
}

/** The names of the OpenDocument styles whose first element has this attribute. */
export function stylesWith(xml: string, attribute: RegExp): Set<string | undefined> {
  const styles = xml.matchAll(/style:name="([^"]*)"[^<>]*>\s*(<[^<>]*)/g);
  return new Set(
    styles.filter(([, , first = ""]) => attribute.test(first)).map(([, name]) => name),
  );
}
