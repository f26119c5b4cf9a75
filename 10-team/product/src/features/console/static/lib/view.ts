// What a file in views/ exports as its default. The file's name is the view's name in the address.
import type { FunctionComponent } from "preact";

/** For the address `#/name/part?query`. */
export interface Address {
  part: string;
  query: URLSearchParams;
}

export interface View {
  title: string;
  /** An SVG path, on a grid of 24. */
  icon: string;
  /** Its place in the navigation, lowest first. The default is 50. */
  order?: number;
  Page: FunctionComponent<Address>;
  /** Shown beside the title in the navigation, whichever view is open. */
  Badge?: FunctionComponent;
}
