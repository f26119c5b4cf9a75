// Draws the page's diagrams with mermaid, in the colours of the stylesheet.

declare const mermaid: {
  initialize(settings: object): void;
  render(id: string, source: string): Promise<{ svg: string }>;
};

/** Below this scale a diagram's words are hard to read. */
const SMALLEST_SCALE = 0.72;
const FONT = "Inter Variable";

mermaid.initialize({
  startOnLoad: false,
  theme: "base",
  look: "classic",
  fontFamily: FONT,
  themeVariables: { fontSize: "15px", fontFamily: FONT },
  flowchart: { nodeSpacing: 24, rankSpacing: 30, padding: 10, wrappingWidth: 130, minNodeWidth: 0 },
  themeCSS: `
    .node rect, .node polygon, .node path, .node circle { fill: var(--accent-wash); stroke: var(--accent); }
    .flowchart-link { stroke: var(--muted); }
    .marker, .marker path { fill: var(--muted); stroke: var(--muted); }
    .label, span, p { color: var(--text); }
    .edgeLabel, .edgeLabel p, .labelBkg { background-color: var(--panel); }`,
});

async function draw(figure: Element, id: string): Promise<void> {
  const source = figure.textContent;
  async function show(text: string, name: string): Promise<number> {
    figure.innerHTML = (await mermaid.render(name, text)).svg;
    const drawing = figure.querySelector("svg");
    const width = (drawing?.viewBox.baseVal.width ?? 0) * SMALLEST_SCALE;
    drawing?.style.setProperty("min-width", `${width}px`);
    drawing?.setAttribute("aria-label", "Diagram");
    return width;
  }
  // A chart that is too wide from left to right is drawn from top to bottom.
  if ((await show(source, id)) > figure.clientWidth) {
    await show(source.replace(/^flowchart LR/, "flowchart TB"), `${id}-tall`);
  }
}

async function drawAll(): Promise<void> {
  // Boxes are sized to fit their words, so the font must be there first.
  await document.fonts.load(`1em "${FONT}"`);
  for (const [index, figure] of document.querySelectorAll(".diagram").entries()) {
    await draw(figure, `diagram-${index}`);
  }
}

drawAll();
