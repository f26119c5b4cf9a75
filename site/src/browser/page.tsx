// What every page does once it has loaded.

import { render } from "preact";
import { Search } from "./search.tsx";

const box = document.getElementById("search");
const home = document.querySelector<HTMLAnchorElement>("a.brand");
if (box && home) render(<Search home={home.href} />, box);

// Brings the page's own entry into sight in the manual's long list.
const sidebar = document.querySelector(".sidebar");
const entry = sidebar?.querySelector<HTMLElement>('[aria-current="page"]');
if (sidebar && entry) sidebar.scrollTop = entry.offsetTop - sidebar.clientHeight / 2;

// A link to a file in the diff beside the lesson scrolls the diff, and leaves the lesson where it is.
const beside = document.querySelector(".beside");
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a[href^="#diff-"]');
  const file = link && document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
  if (!file || !beside || getComputedStyle(beside).position !== "sticky") return;
  event.preventDefault();
  file.setAttribute("open", "");
  file.querySelector("summary")?.focus({ preventScroll: true });
  beside.scrollTo({ top: file.offsetTop });
});
