// All the views of one report, side by side. A report's page and the editor both start here.

import { Inspector } from "./inspector.js";
import { LanesView } from "./lanes.js";
import { LogView } from "./log.js";
import { MapView } from "./map.js";
import { Model } from "./model.js";
import { button, drawPending, element, listenToKeys, refresh, styledRoot } from "./parts.js";
import { Viewpoint } from "./viewpoint.js";
import { countText, numberText, timeText } from "./words.js";

/** @import { Link } from "./inspector.js" */
/** @import { Data, Entry, Lane } from "./model.js" */

/**
 * @typedef {object} Embedding What a page around the views adds to them.
 * @property {(view: Viewpoint) => void} [onMoment] Hears of each cursor, actor and report.
 * @property {(entry: Entry) => Link | undefined} [linkOf] Gives an event's card a button.
 * @property {boolean} [isHeaded] The page has its own title, and its own words for the outcome.
 */

/** Keeps a map at a report's cursor. */
class MapOfReport {
  /** @param {Viewpoint} view @param {() => boolean} enlarge Says whether it is now large. */
  constructor(view, enlarge) {
    this.view = view;
    /** @type {MapView<Lane>} */
    this.map = new MapView({ select: (lane) => view.chooseLane(lane) });
    const traits = { id: "map-large", title: "Give the map more of the page", "aria-pressed": "false" };
    const large = button("Large", traits, () => large.setAttribute("aria-pressed", String(enlarge())));
    this.map.buttons.append(large);
    view.listen(["model"], () => this.#open());
    view.listen(["cursor", "lane"], () => refresh(this));
    this.#open();
  }

  #open() {
    const { ground, isZUp, teamNames } = this.view.model;
    const bounds = ground.bounds(false) ?? ground.bounds(true);
    this.map.element.hidden = !bounds;
    if (!bounds) return;
    const nameOf = (/** @type {number} */ team, /** @type {number} */ index) =>
      teamNames.get(team) ?? `team ${team < 2 ** 31 ? team : `#${index + 1}`}`;
    const teams = new Map([...ground.teams].map((team, index) => [team, nameOf(team, index)]));
    this.map.setGround({ up: isZUp || ground.looksFlat() ? "z" : "y", bounds, teams });
    refresh(this);
  }

  draw() {
    if (this.map.element.hidden) return;
    const { model, cursor, lane } = this.view;
    const { end } = model.ground;
    this.map.banner.textContent =
      cursor.time > end.time ? `The map has no room after ${timeText(end.time)}.` : "";
    this.map.show(model.ground.sightings(cursor), lane);
  }
}

export class ReportViews {
  #facts = element("div", "facts");
  #isHeaded;

  /**
   * @param {HTMLElement} host It must have a height of its own.
   * @param {string} style The text of views.css.
   * @param {Data} data @param {Embedding} embedding
   */
  constructor(host, style, data, { onMoment, linkOf, isHeaded = false } = {}) {
    const view = (this.view = new Viewpoint(new Model(data)));
    this.#isHeaded = isHeaded;
    this.lanes = new LanesView(view);
    this.log = new LogView(view);
    this.map = new MapOfReport(view, () => this.element.classList.toggle("large-map")).map;
    /** @type {HTMLElement} */
    this.element = element(
      "div",
      { id: "report", tabindex: "-1" },
      element("header", "", this.#facts, ...this.lanes.controls),
      this.lanes.element,
      this.log.element,
      element("aside", "", this.map.element, new Inspector(view, linkOf).element),
    );
    listenToKeys(this.element, {
      ArrowLeft: () => this.log.step(-1),
      ArrowRight: () => this.log.step(1),
      "+": () => view.zoomAtCursor(2),
      "=": () => view.zoomAtCursor(2),
      "-": () => view.zoomAtCursor(0.5),
      0: () => view.setAxis(view.axis),
    });
    this.root = styledRoot(host, style);
    this.root.append(element("div", { id: "frame" }, this.element));
    this.#showFacts(data);
    if (onMoment) view.listen(["model", "cursor", "lane"], () => onMoment(view));
    onMoment?.(view);
    drawPending();
  }

  /**
   * Shows another play, and keeps the cursor, the selection, the zoom and the searches.
   * @param {Data} data
   */
  show(data) {
    this.view.replaceModel(new Model(data));
    this.#showFacts(data);
  }

  destroy() {
    this.root.replaceChildren();
  }

  /** @param {Data} data */
  #showFacts(data) {
    const { model } = this.view;
    const summary = [
      `${numberText(model.end.time - model.start.time, 5)} s`,
      countText(model.lanes.filter((lane) => !lane.bodiless).length, "actor"),
      countText(model.entries.length, "event"),
    ];
    const facts = this.#facts;
    facts.replaceChildren(element("span", { id: "summary", class: "faint" }, summary.join(" \u00b7 ")));
    const last = model.notes.at(-1);
    if (!this.#isHeaded) facts.prepend(element("h1", "", data.strings[data.title] || "Fight report"));
    if (!this.#isHeaded && last)
      facts.append(button(last.text, { id: "outcome", class: "chip" }, () => this.view.seek(last, last)));
    if (data.cut) facts.append(element("span", "chip bad", `Cut short: ${data.cut}`));
    if (data.lacks_signals)
      facts.append(element("span", "chip", "No signals of graphs: the world needs GAS_NOTICES_REPORT"));
  }
}
