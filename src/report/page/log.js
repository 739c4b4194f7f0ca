// The log of a report: its tabs and its search, and the moment that each line stands for.

import { LineList } from "./lines.js";
import { COOLDOWN } from "./model.js";
import { countReached } from "./moments.js";
import { button, buttonGroup, element, searchBox } from "./parts.js";
import { countText, isRefusal, remarksOn, searchFor } from "./words.js";

/** @import { Line } from "./lines.js" */
/** @import { Entry, Lane, Model } from "./model.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

/** @param {Entry} entry */
function isMain(entry) {
  return entry.reason === "cancelled" || !(entry.row.minor || entry.text.includes(COOLDOWN));
}

/** @param {Entry} entry */
function isNote(entry) {
  return entry.kind === "note";
}

/** @type {{name: string, passes: (entry: Entry) => boolean, isCounted?: boolean}[]} */
const LOG_TABS = [
  { name: "Main", passes: isMain },
  { name: "Everything", passes: () => true },
  { name: "Refusals", passes: isRefusal, isCounted: true },
  { name: "Notes", passes: isNote, isCounted: true },
];

/**
 * The main log hides an event's bookkeeping, so its line stands for that too. A refusal and a note
 * change nothing, and the end of a run or a cooldown is an event of its own.
 * @param {Model} model @param {Entry} entry
 */
function withConsequences(model, entry) {
  if (isRefusal(entry) || isNote(entry)) return entry;
  const follows = (/** @type {Entry | undefined} */ next) =>
    next?.time === entry.time &&
    !next.isUncaused &&
    !isMain(next) &&
    (next.row.mark !== "end" || next.row.track === "tag");
  let last = entry;
  while (follows(model.entries[last.order])) last = model.entries[last.order];
  return last;
}

/** @param {Entry} entry @returns {Line} */
function describeEntry(entry) {
  const remark = remarksOn(entry).join("; ");
  if (isRefusal(entry)) return { time: entry.time, text: entry.text, remark, tone: "bad" };
  return { time: entry.time, text: entry.text, remark, tone: isNote(entry) ? "note" : undefined };
}

/**
 * All that its line and its card say.
 * @param {Entry} entry
 */
function searchedText(entry) {
  if (!entry.details && !isRefusal(entry) && !entry.execution?.excess) return entry.text;
  return [entry.text, entry.details, ...remarksOn(entry)].join("\n");
}

export class LogView {
  #tab = LOG_TABS[0];
  /** @type {Lane | undefined} The one whose lines are shown, if `#own` is checked. */
  #lane;
  #own = element("input", { id: "log-own", type: "checkbox" });
  #ownName = element("span", "");
  #search = searchBox("log-search", "Search the log", () => this.#filter());
  #count = element("span", { id: "log-count", class: "faint", role: "status" });
  #tabs = LOG_TABS.map((tab) =>
    button(tab.name, {}, () => {
      this.#tab = tab;
      this.#filter();
    }),
  );

  /** @param {Viewpoint} view */
  constructor(view) {
    this.view = view;
    /** @type {LineList<Entry>} */
    this.list = new LineList({
      describe: describeEntry,
      choose: (entry) => {
        if (entry.attribute) view.chooseAttribute(entry.attribute);
        view.moveCursor(this.#momentOf(entry), entry);
      },
      step: (lines) => this.step(lines),
    });
    const bar = element(
      "div",
      "bar",
      buttonGroup("Kinds of event", ...this.#tabs),
      element("label", "", this.#own, " Only ", this.#ownName),
      element("span", "gap"),
      this.#count,
      this.#search,
    );
    this.element = element("section", { id: "log", "aria-label": "Log" }, bar, this.list.element);
    this.#own.addEventListener("change", () => this.#follow(view.lane));
    view.listen(["model"], () => this.#open());
    view.listen(["lane"], () => this.#own.checked || this.#nameLane(view.lane));
    view.listen(["chosen lane"], () => this.#own.checked && this.#follow(view.lane));
    view.listen(["cursor"], () => this.list.mark(this.#reached() - 1));
    view.listen(["seek"], () => this.list.reveal(this.#reached() - 1));
    this.#open();
  }

  #open() {
    const { model, lane } = this.view;
    LOG_TABS.forEach(({ name, passes, isCounted }, index) => {
      const count = isCounted ? model.entries.filter(passes).length : 0;
      this.#tabs[index].textContent = count ? `${name} (${count.toLocaleString("en")})` : name;
    });
    const same = this.#own.checked && model.lanes.find(({ name }) => name === this.#lane?.name);
    this.#follow(same || lane);
  }

  /** @param {Lane | undefined} lane */
  #nameLane(lane) {
    this.#lane = lane;
    this.#ownName.textContent = lane?.name ?? "one actor";
  }

  /** @param {Lane | undefined} lane */
  #follow(lane) {
    this.#nameLane(lane);
    this.#filter();
  }

  #filter() {
    const query = this.#search.value.trim();
    const matches = searchFor(query);
    const lane = this.#own.checked ? this.#lane : undefined;
    const entries = this.view.model.entries.filter(
      (entry) =>
        (!lane || entry.lane === lane || entry.source === lane) &&
        this.#tab.passes(entry) &&
        (!query || matches(searchedText(entry))),
    );
    this.#tabs.forEach((tab, index) =>
      tab.setAttribute("aria-pressed", String(LOG_TABS[index] === this.#tab)),
    );
    this.#count.textContent = countText(entries.length, "line");
    this.list.setItems(entries);
    this.list.mark(this.#reached() - 1);
    this.list.reveal(this.#reached() - 1);
  }

  /** How many of the lines are at the cursor or before it. */
  #reached() {
    return countReached(this.list.items, this.view.cursor);
  }

  /** @param {Entry} entry */
  #momentOf(entry) {
    return this.#tab === LOG_TABS[0] ? withConsequences(this.view.model, entry) : entry;
  }

  /**
   * Moves the cursor on or back by some lines. The chosen attribute stays.
   * @param {number} lines
   */
  step(lines) {
    const { items } = this.list;
    const latest = this.#reached() - 1;
    const isBetween = items[latest] !== this.view.entry;
    const index = latest + lines + (lines < 0 && isBetween ? 1 : 0);
    const entry = items.at(Math.min(Math.max(index, 0), items.length - 1));
    if (entry && (lines > 0 ? latest < items.length - 1 : latest >= 0))
      this.view.seek(this.#momentOf(entry), entry);
  }
}
