// Applies the reader's choice of light or dark. It runs before the page is drawn, so nothing flashes.

const KEY = "brine-theme";
const { dataset } = document.documentElement;

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#theme"))) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem(KEY, dataset.theme);
});

const chosen = localStorage.getItem(KEY);
if (chosen) dataset.theme = chosen;
