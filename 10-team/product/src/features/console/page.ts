// The HTML around the console and around /docs. All that a person sees is drawn by `script`.

export function pageHtml(title: string, script: string): string {
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
    <meta name="color-scheme" content="light dark">
    <!-- A browser may look up the host of a link that nobody has clicked. -->
    <meta http-equiv="x-dns-prefetch-control" content="off">
    <title>${title}</title>
    <link rel="icon" href="console/icon.svg">
    <link rel="stylesheet" href="console/styles.css">
    <script type="module" src="console/${script}"></script>
  </head>
  <body>
    <noscript>This page needs JavaScript.</noscript>
  </body>
</html>
`;
}
