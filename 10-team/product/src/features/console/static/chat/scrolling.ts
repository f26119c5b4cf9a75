// Keeps the end of the conversation in sight, but only for someone who is at the end.
import { useLayoutEffect } from "preact/hooks";
import { useRef } from "../lib/index.ts";
import { isAtEnd } from "./reading.ts";

const NEAR_END_PX = 60;
/** On a zoomed screen, the end is a fraction away from where the sizes put it. */
const AT_END_PX = 4;

export function useScrolling() {
  const scroller = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const node = scroller.current;
    if (!node) return undefined;
    const distance = () => node.scrollHeight - node.scrollTop - node.clientHeight;
    const setAtEnd = (value: boolean) => value === isAtEnd.get() || isAtEnd.set(value);
    let lastTop = 0;

    const follow = () => {
      if (isAtEnd.get()) node.scrollTop = node.scrollHeight;
      lastTop = node.scrollTop;
    };
    const onScroll = () => {
      if (node.scrollTop < lastTop) setAtEnd(distance() < AT_END_PX);
      else if (node.scrollTop > lastTop && distance() < NEAR_END_PX) setAtEnd(true);
      lastTop = node.scrollTop;
    };
    const onResize = () => {
      if (distance() < AT_END_PX) setAtEnd(true);
      follow();
    };
    // A call that is opened must stay where it is, and not be pushed up by its own output.
    const onClick = ({ target }: Event) => {
      if (target instanceof Element && target.closest("details:not([open]) > summary"))
        setAtEnd(false);
    };

    const sizes = new ResizeObserver(onResize);
    for (const each of [node, ...node.children]) sizes.observe(each);
    // Content that shrinks and then grows within one frame would look like scrolling up.
    const changes = new MutationObserver(() => isAtEnd.get() && follow());
    changes.observe(node, { childList: true, subtree: true });
    node.addEventListener("scroll", onScroll);
    node.addEventListener("click", onClick, { capture: true });
    const unwatch = isAtEnd.watch(follow);
    isAtEnd.set(true);
    return () => {
      sizes.disconnect();
      changes.disconnect();
      node.removeEventListener("scroll", onScroll);
      unwatch();
      isAtEnd.set(false);
    };
  }, []);

  return scroller;
}

/** When `first` changes, items were added or dropped above. What is in sight then stays where it is. */
export function useKeptPlace(first: string | undefined): void {
  const previous = useRef(first);
  // Read while drawing, before the page has changed.
  const anchor = previous.current === first ? null : rowOf(previous.current);
  const top = anchor?.getBoundingClientRect().top ?? 0;
  useLayoutEffect(() => {
    previous.current = first;
    if (anchor?.isConnected)
      anchor.closest(".scroller")?.scrollBy(0, anchor.getBoundingClientRect().top - top);
  }, [first]);
}

export function rowOf(id = ""): HTMLElement | null {
  return document.querySelector(`.chat [data-id="${CSS.escape(id)}"]`);
}
