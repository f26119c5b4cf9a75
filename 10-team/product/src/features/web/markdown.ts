// Finds the main content of a page, leaving out menus and the like, and writes it as Markdown.
import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { parse, serialize } from "parse5";
import Turndown from "turndown";

/** The part of the DOM that is used here. Node has no types for it. */
interface Element {
  parentElement: Element | null;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  remove(): void;
}

/** Readability's time grows much faster than the depth of a page. */
const MOST_DEPTH = 150;
const SHORTEST_ARTICLE = 500;

/** Returns nothing for a page that is nested too deeply. */
export function mainContent(html: string, url: string): string | undefined {
  // parse5 repairs missing and unclosed tags as a browser does, which linkedom does not.
  const { document } = parseHTML(serialize(parse(html)));
  const all = (selector: string): Element[] => document.querySelectorAll(selector);
  if (isTooDeep(all("*"))) return undefined;

  for (const element of all("script, style, template, svg")) element.remove();
  const base = URL.parse(all("base")[0]?.getAttribute("href") ?? "", url)?.href ?? url;
  for (const link of all("a[href]")) resolveLink(link, "href", base);
  for (const image of all("img[src]")) resolveLink(image, "src", base);

  // Readability changes the document as it works.
  const { innerHTML, textContent } = document.body;
  const article = new Readability(document, { keepClasses: true }).parse();
  // Readability mistakes an index page for a menu, and removes almost all of it.
  const isTooShort = (article?.length ?? 0) < Math.min(SHORTEST_ARTICLE, textContent.length / 10);
  return writer().turndown(isTooShort ? innerHTML : (article?.content ?? ""));
}

function isTooDeep(elements: Element[]): boolean {
  const depths = new Map<Element | null, number>();
  return elements.some((element) => {
    const depth = (depths.get(element.parentElement) ?? 0) + 1;
    depths.set(element, depth);
    return depth > MOST_DEPTH;
  });
}

/** Makes a link absolute, or drops it if it holds a script or a whole image. */
function resolveLink(element: Element, attribute: string, base: string): void {
  const link = URL.parse(element.getAttribute(attribute) ?? "", base)?.href ?? "";
  if (/^(https?|mailto):/.test(link)) element.setAttribute(attribute, link);
  else element.removeAttribute(attribute);
}

function writer(): Turndown {
  return new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" })
    .addRule("code", {
      filter: (node) => node.nodeName === "PRE" && node.firstChild?.nodeName !== "CODE",
      replacement(_content, node) {
        const code: string = node.textContent;
        const fence = code.includes("```") ? "~~~~" : "```";
        return `\n\n${fence}\n${code.trimEnd()}\n${fence}\n\n`;
      },
    })
    .addRule("cell", {
      filter: ["th", "td"],
      replacement: (content) => ` ${content.trim().replace(/\s+/g, " ").replaceAll("|", "\\|")} |`,
    })
    .addRule("row", {
      filter: "tr",
      replacement(content, node) {
        const isFirst =
          !node.previousElementSibling && !node.parentNode.previousElementSibling?.rows;
        return `|${content}\n${isFirst ? `|${" --- |".repeat(node.children.length)}\n` : ""}`;
      },
    })
    .addRule("rows", { filter: ["thead", "tbody", "tfoot"], replacement: (content) => content });
}
