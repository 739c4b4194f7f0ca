// One actor: its attributes, why the chosen one is what it is, and what it holds.

import { MOST_LISTED, element, listenToKeys, section, tableRow } from "./parts.js";
import { numberText } from "./words.js";

/**
 * @typedef {object} ActorFacts
 * @property {{name: string, value: number, isDull?: boolean}[]} attributes A dull one is faint.
 * @property {string} chosen The name of an attribute, which it need not have.
 * @property {Node[]} why What goes under the attributes.
 * @property {Record<string, {name: string, remark?: string, end?: string}[]>} held By heading.
 */

export class ActorCard {
  #heading = element("h3", "", "Attributes");
  #attributes = element("table", { id: "attributes", tabindex: "0", role: "listbox", "aria-label": "Attributes" });
  #rest = element("div", "");
  element = element("div", "", this.#heading, this.#attributes, this.#rest);
  /** @type {string[]} */
  #names = [];
  #chosen = -1;
  #choose;

  /** @param {(attribute: string) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    const step = (/** @type {number} */ way) => {
      this.#chosen = Math.min(Math.max(this.#chosen + way, 0), this.#names.length - 1);
      choose(this.#names[this.#chosen]);
    };
    listenToKeys(this.#attributes, { ArrowUp: () => step(-1), ArrowDown: () => step(1) });
  }

  /**
   * The attributes' rows are reused, so that a click outlasts a change of their values.
   * @param {ActorFacts} facts
   */
  show({ attributes, chosen, why, held }) {
    const list = this.#attributes;
    this.#names = attributes.map(({ name }) => name);
    this.#chosen = this.#names.indexOf(chosen);
    this.#heading.hidden = list.hidden = !attributes.length;
    while (list.children.length > attributes.length) list.lastElementChild?.remove();
    while (list.children.length < attributes.length)
      list.append(element("tr", { role: "option" }, element("td", ""), element("td", "")));
    attributes.forEach(({ name, value, isDull }, index) => {
      const row = /** @type {HTMLElement} */ (list.children[index]);
      row.id = `attribute-${index}`;
      row.className = isDull ? "faint" : "";
      row.setAttribute("aria-selected", String(name === chosen));
      row.children[0].textContent = name;
      row.children[1].textContent = numberText(value);
      row.onclick = () => this.#choose(name);
    });
    list.setAttribute("aria-activedescendant", this.#chosen < 0 ? "" : `attribute-${this.#chosen}`);
    const lists = Object.entries(held).flatMap(([heading, things]) =>
      section(
        heading,
        things
          .slice(0, 10 * MOST_LISTED)
          .map(({ name, remark = "", end = "" }) => tableRow(name, remark, end)),
      ),
    );
    this.#rest.replaceChildren(...why, ...lists);
  }
}
