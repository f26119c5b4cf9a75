// Some servers leave a model's thinking in its text, between <think> tags. This takes it out as the
// text streams. Only a tag that opens the reply counts, so a reply can still talk about such tags.

const OPENING_TAGS = ["<think>", "<thinking>", "<thought>"];
/** A chat template may open the tag itself, so that only the closing one is seen. */
const LONE_CLOSING_TAG = /(?:^|\n)<\/think>\n/;

export class ThinkTags {
  #state: "start" | "thinking" | "after" | "text" = "start";
  #opening = "";
  /** What cannot be shown yet, since it may be the start of a tag. */
  #held = "";
  #thinking = "";
  #text = "";
  readonly #show: (type: "text_delta" | "thinking_delta", delta: string) => void;

  constructor(show: (type: "text_delta" | "thinking_delta", delta: string) => void) {
    this.#show = (type, delta) => delta && show(type, delta);
  }

  add(piece: string): void {
    this.#held += piece;
    if (this.#state === "start") this.#findOpening();
    if (this.#state === "thinking") this.#findClosing();
    if (this.#state === "after") {
      this.#held = this.#held.trimStart();
      if (this.#held) this.#state = "text";
    }
    if (this.#state === "text") this.#release();
  }

  /**
   * Returns the text, and the thinking with its tags. If the tag was never closed and `isAnswer` is
   * true, the thinking is returned as the text, since the model said nothing else.
   */
  end(isAnswer: boolean): { text: string; tagged?: string } {
    if (this.#state === "thinking") {
      this.#thinking += this.#held;
      this.#held = isAnswer ? this.#thinking.trimStart() : "";
    }
    this.#release();
    if (this.#opening) {
      return { text: this.#text, tagged: this.#opening + this.#thinking + this.#closing };
    }
    const lone = LONE_CLOSING_TAG.exec(this.#text);
    const before = this.#text.slice(0, lone?.index);
    const isQuoted = before.includes("<think>") || before.split("```").length % 2 === 0;
    if (!lone || isQuoted) return { text: this.#text };
    const text = this.#text.slice(lone.index + lone[0].length).trimStart();
    return text ? { text, tagged: `<think>${before}</think>` } : { text: this.#text };
  }

  get #closing(): string {
    return this.#opening.replace("<", "</");
  }

  #findOpening(): void {
    const start = this.#held.trimStart();
    this.#opening = OPENING_TAGS.find((tag) => start.startsWith(tag)) ?? "";
    if (this.#opening) {
      this.#held = start.slice(this.#opening.length);
      this.#state = "thinking";
    } else if (!OPENING_TAGS.some((tag) => tag.startsWith(start))) {
      this.#state = "text";
    }
  }

  #findClosing(): void {
    const held = this.#held;
    const closing = this.#closing;
    const found = held.indexOf(closing);
    const last = held.lastIndexOf("<");
    const mayClose = last >= 0 && closing.startsWith(held.slice(last));
    const end = found >= 0 ? found : mayClose ? last : held.length;
    this.#thinking += held.slice(0, end);
    this.#show("thinking_delta", held.slice(0, end));
    this.#held = held.slice(found >= 0 ? end + closing.length : end);
    if (found >= 0) this.#state = "after";
  }

  #release(): void {
    this.#text += this.#held;
    this.#show("text_delta", this.#held);
    this.#held = "";
  }
}
