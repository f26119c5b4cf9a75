// What the search box looks through: each section of the lessons and the manual.

import type { Site } from "./site.ts";

export interface Passage {
  /** Its address, from the site's root. */
  id: string;
  page: string;
  heading: string;
  text: string;
}

export function passagesOf({ home, lessons, manual }: Site): Passage[] {
  const articles = [home, ...lessons, ...manual.filter((page) => page.path !== home.path)];
  return articles.flatMap(({ url, title, sections }) =>
    sections.map(({ id, heading, text }) => ({
      id: `${url.slice(1)}#${id}`,
      page: title,
      heading,
      text,
    })),
  );
}
