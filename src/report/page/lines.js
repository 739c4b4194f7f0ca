// A list of log lines, of any length. Only those in view exist.
//
// Lines wrap, so their heights are not known. The scroll bar therefore counts lines: it says which
// is at the top, and ends where the last one has come wholly into view.

import { element, listenToKeys, refresh } from "./parts.js";
import { timeText } from "./words.js";

/** @typedef {{time: number, text: string, remark?: string, tone?: "bad" | "note"}} Line */

/**
 * @template Item
 * @typedef {object} LineSource
 * @property {(item: Item) => Line} describe
 * @property {(item: Item) => void} choose
 * @property {(lines: number) => void} [step] For the keys. By default it chooses an item that far
 *     from the marked one.
 */

/** Of one that does not wrap. */
const LINE_HEIGHT = 22;
/** Browsers limit an element's height, so a longer log scrolls faster. */
const MOST_LOG_HEIGHT = 8e6;

/** @template Item */
export class LineList {
  /** @type {Item[]} */
  items = [];
  #lines = element("div", { id: "log-lines", role: "presentation" });
  #room = element("div", { id: "log-room", role: "presentation" }, this.#lines);
  element = element(
    "div",
    { id: "log-list", tabindex: "0", role: "listbox", "aria-label": "Lines of the log" },
    this.#room,
  );
  #source;
  #marked = -1;
  /** @type {number | undefined} The line to scroll to at the next frame. */
  #wanted;
  /** @type {number | undefined} The top line at the end of the scroll bar, once it is measured. */
  #lastTop;

  /** @param {LineSource<Item>} source */
  constructor(source) {
    this.#source = source;
    const step = source.step ?? ((/** @type {number} */ lines) => this.#step(lines));
    const page = () => Math.max(this.#fitting() - 1, 1);
    listenToKeys(this.element, {
      ArrowUp: () => step(-1),
      ArrowDown: () => step(1),
      PageUp: () => step(-page()),
      PageDown: () => step(page()),
      Home: () => step(-Infinity),
      End: () => step(Infinity),
    });
    this.element.addEventListener("scroll", () => refresh(this));
    new ResizeObserver(() => this.setItems(this.items)).observe(this.element);
  }

  /** @param {Item[]} items */
  setItems(items) {
    this.items = items;
    this.#lastTop = undefined;
    refresh(this);
  }

  /** @param {number} index Or -1 for none. */
  mark(index) {
    this.#marked = index;
    refresh(this);
  }

  /** @param {number} index */
  reveal(index) {
    this.#wanted = index;
    refresh(this);
  }

  /** @param {number} lines */
  #step(lines) {
    const index = Math.min(Math.max(this.#marked + lines, 0), this.items.length - 1);
    if (index < 0) return;
    this.mark(index);
    this.reveal(index);
    this.#source.choose(this.items[index]);
  }

  /** How many lines are in view at most. */
  #fitting() {
    return Math.ceil(this.element.clientHeight / LINE_HEIGHT);
  }

  /**
   * Lines are reused, because one that is replaced between a press and a release gets no click.
   * @param {number} first
   */
  #fill(first) {
    const shown = this.items.slice(first, first + this.#fitting());
    const lines = this.#lines;
    while (lines.children.length > shown.length) lines.lastElementChild?.remove();
    while (lines.children.length < shown.length) lines.append(element("div", { role: "option" }));
    return shown.map((item, index) => {
      const line = /** @type {HTMLElement} */ (lines.children[index]);
      const { time, text, remark, tone = "" } = this.#source.describe(item);
      const remarks = remark ? [" ", element("span", "faint remark", remark)] : [];
      line.id = `line-${first + index}`;
      line.className = "line";
      line.setAttribute("aria-selected", String(first + index === this.#marked));
      line.replaceChildren(
        element("span", "when", timeText(time)),
        element("span", "what", element("span", tone, text), ...remarks),
      );
      line.onclick = () => this.#source.choose(item);
      return line;
    });
  }

  /**
   * The earliest top line that has `index` end within some pixels of the top.
   * @param {number} index @param {number} pixels
   */
  #topFor(index, pixels) {
    const first = Math.max(index + 1 - this.#fitting(), 0);
    const heights = this.#fill(first).map((line) => line.offsetHeight);
    let top = index;
    let left = pixels - heights[index - first];
    while (top > first && (left -= heights[top - first - 1]) >= 0) top--;
    return Math.max(top, 0);
  }

  draw() {
    const list = this.element;
    const { clientHeight } = list;
    if (!clientHeight) return;
    this.#lines.style.maxHeight = `${clientHeight}px`;
    const lastTop = (this.#lastTop ??= this.#topFor(this.items.length - 1, clientHeight));
    const range = Math.min(lastTop * LINE_HEIGHT, MOST_LOG_HEIGHT);
    const pitch = range / lastTop || 1;
    this.#room.style.height = `${clientHeight + range}px`;
    if (this.#wanted !== undefined) {
      const index = Math.min(this.#wanted, this.items.length - 1);
      list.scrollTop = this.#topFor(index, 0.6 * clientHeight) * pitch;
      this.#wanted = undefined;
    }
    const lines = this.#fill(Math.min(Math.round(list.scrollTop / pitch), lastTop));
    const marked = lines.find((line) => line.ariaSelected === "true");
    list.setAttribute("aria-activedescendant", marked?.id ?? "");
  }
}
