// Files as the chat shows them: those that the server has, and those that are still only here.
import type { ComponentChildren } from "preact";
import type { StoredFile } from "../../../../http/record.ts";
import {
  Action,
  api,
  download,
  h,
  Icon,
  revealed,
  useEffect,
  useRef,
  useState,
} from "../lib/index.ts";
import { link } from "./connection.ts";
import { sizeInWords } from "./limits.ts";
import { contentsOf, type LocalFile } from "./local-files.ts";

/** No SVG, which can hold a script. A browser never runs a file that is given one of these types. */
const RASTER = /\.(png|jpe?g|gif|webp|avif)$/i;
const DOWNLOAD = "M12 4v11m-5-4 5 5 5-5M5 20h14";
const PAPER = "M7 3h7l4 4v14H7zM14 3v4h4";

const pathOf = ({ id }: StoredFile) => `chat/files/${encodeURIComponent(id)}`;

export async function fetchFile(file: StoredFile): Promise<ArrayBuffer> {
  return await (await api.request("GET", pathOf(file))).arrayBuffer();
}

/** An address for the picture in a file, once `isWanted`. `isPicture` turns false if there is none. */
function usePicture(name: string, isWanted: boolean, read: () => Promise<ArrayBuffer | undefined>) {
  const [url, setUrl] = useState<string>();
  const [hasFailed, setFailed] = useState(false);
  const kind = RASTER.exec(name)?.[1]?.toLowerCase().replace("jpg", "jpeg");
  // A picture that an outage kept away is asked for again.
  const retries = link.use().state === "up" && !url;

  useEffect(() => {
    if (!kind || !isWanted || url) return undefined;
    let isCurrent = true;
    function show(contents?: ArrayBuffer): void {
      if (!isCurrent) return;
      setFailed(!contents);
      if (contents) setUrl(URL.createObjectURL(new Blob([contents], { type: `image/${kind}` })));
    }
    read().then(show, () => show());
    return () => {
      isCurrent = false;
    };
  }, [isWanted, retries]);
  useEffect(() => () => void (url && URL.revokeObjectURL(url)), [url]);
  return { url, isPicture: Boolean(kind) && !hasFailed, onError: () => setFailed(true) };
}

export function FileOnServer({ file }: { file: StoredFile }) {
  const node = useRef<HTMLDivElement>(null);
  const [wasSeen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((each) => each.isIntersecting) && setSeen(true),
    );
    if (node.current) observer.observe(node.current);
    return () => observer.disconnect();
  }, []);
  const { url, isPicture, onError } = usePicture(file.name, wasSeen, () => fetchFile(file));

  const name = revealed(file.name);
  const picture =
    url && h("a", { href: url, target: "_blank" }, h("img", { src: url, alt: name, onError }));
  const save = () => download(pathOf(file), file.name);
  return h(
    "div",
    { class: "file", ref: node },
    isPicture && h("div", { class: "picture" }, picture),
    h(
      "div",
      null,
      h(Action, { run: save }, h(Icon, { path: DOWNLOAD }), name),
      h("small", null, sizeInWords(file.bytes)),
    ),
  );
}

export function FileHere({ file, children }: { file: LocalFile; children?: ComponentChildren }) {
  const { url, isPicture, onError } = usePicture(file.name, true, () => contentsOf(file));
  return h(
    "li",
    null,
    isPicture && url ? h("img", { src: url, alt: "", onError }) : h(Icon, { path: PAPER }),
    h("div", null, h("span", null, revealed(file.name)), h("small", null, sizeInWords(file.bytes))),
    children,
  );
}
