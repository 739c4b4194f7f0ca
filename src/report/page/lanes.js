// The ruler and the lanes, with their controls.

import { drawRows, drawRuler } from "./chart.js";
import {
  button,
  buttonGroup,
  element,
  listenToKeys,
  refresh,
  refreshWith,
  searchBox,
} from "./parts.js";
import { penFor } from "./pens.js";
import { listenToPointer } from "./pointer.js";
import { layOutRows, rowIndexAt } from "./rows.js";

/** @import { Lane } from "./model.js" */
/** @import { Row } from "./rows.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

const WIDEST_LABEL = 210;
const LANES_HELP =
  "Lanes. Left and right step through the events, up and down choose an actor, and Enter folds it.";

function makeLegend() {
  const keys = ["ability", "cooldown", "effect", "tag", "cancelled"];
  const help = "Click to inspect \u00b7 drag to pan \u00b7 Ctrl+wheel to zoom \u00b7 \u2190 \u2192 to step";
  return element(
    "div",
    { id: "legend", class: "faint" },
    ...keys.map((key) => element("span", "", element("i", `key ${key}`), key)),
    element("span", "", element("b", "bad", "\u00d7"), " refusal"),
    element("span", "gap"),
    element("span", "help", help),
  );
}

export class LanesView {
  /** @type {Row[]} */
  rows = [];
  ruler = element("canvas", { id: "ruler", "aria-hidden": "true" });
  chart = element("canvas", { id: "chart", "aria-hidden": "true" });
  #room = element("div", "", this.chart);
  scroller = element(
    "div",
    { id: "lanes", tabindex: "0", role: "group", "aria-label": LANES_HELP },
    this.#room,
  );
  element = element("div", { id: "timeline" }, this.ruler, this.scroller, makeLegend());
  #filter = searchBox("row-filter", "Filter rows", () => this.#layOut());
  #axes;
  /** @type {Lane | undefined} The one that was selected when the rows were laid out. */
  #laidOutFor;
  #shouldReveal = true;

  /** @param {Viewpoint} view */
  constructor(view) {
    this.view = view;
    const byTime = { id: "by-time", title: "Lay events out by when they happened" };
    const byOrder = { id: "by-order", title: "Give each event the same room, to see inside one instant" };
    this.#axes = {
      time: button("Time", byTime, () => view.setAxis("time")),
      order: button("Order", byOrder, () => view.setAxis("order")),
    };
    /** For a bar above the lanes. */
    this.controls = [
      this.#filter,
      buttonGroup("Horizontal axis", this.#axes.time, this.#axes.order),
      buttonGroup(
        "Zoom",
        button("\u2212", { title: "Zoom out (-)", "aria-label": "Zoom out" }, () => view.zoomAtCursor(0.5)),
        button("+", { title: "Zoom in (+)", "aria-label": "Zoom in" }, () => view.zoomAtCursor(2)),
        button("Fit", { title: "Show the whole fight (0)" }, () => view.setAxis(view.axis)),
      ),
    ];
    view.listen(["span", "cursor", "lane", "attribute"], () => refresh(this));
    view.listen(["model"], () => this.#layOut());
    view.listen(["lane"], () => {
      if (view.lane?.bodiless || this.#laidOutFor?.bodiless) this.#layOut();
      this.#shouldReveal = true;
    });
    this.scroller.addEventListener("scroll", () => refresh(this));
    refreshWith(this, this.scroller);
    listenToPointer(this);
    listenToKeys(this.scroller, {
      ArrowUp: () => this.#chooseNeighbour(-1),
      ArrowDown: () => this.#chooseNeighbour(1),
      Enter: () => view.lane && this.fold(view.lane),
      Home: () => view.seek(view.model.start),
      End: () => view.seek(view.model.end),
    });
    this.#layOut();
  }

  /**
   * Or unfolds it.
   * @param {Lane} lane
   */
  fold(lane) {
    lane.folded = !lane.folded;
    this.#layOut();
  }

  /** @param {number} way */
  #chooseNeighbour(way) {
    const lanes = this.rows.filter((row) => !row.track).map((row) => row.lane);
    const place = lanes.findIndex((lane) => lane === this.view.lane);
    this.view.chooseLane(lanes[place < 0 ? 0 : place + way]);
  }

  #layOut() {
    this.rows = layOutRows(this.view, this.#filter.value);
    this.#laidOutFor = this.view.lane;
    const last = this.rows.at(-1);
    this.#room.style.height = `${last ? last.top + last.height : 0}px`;
    refresh(this);
  }

  /** Scrolls to the selected lane, if none of it is in view. */
  #reveal() {
    const { scrollTop, clientHeight } = this.scroller;
    const own = this.rows.filter((row) => row.lane === this.view.lane);
    const inView = own.some(
      (row) => row.top >= scrollTop && row.top + row.height <= scrollTop + clientHeight,
    );
    if (own.length && !inView) this.scroller.scrollTop = own[0].top;
    this.#shouldReveal = false;
  }

  draw() {
    const { view, rows } = this;
    if (!this.scroller.clientWidth) return;
    if (this.#shouldReveal) this.#reveal();
    const { clientWidth, clientHeight, scrollTop } = this.scroller;
    for (const [axis, made] of Object.entries(this.#axes))
      made.setAttribute("aria-pressed", String(axis === view.axis));
    view.width = clientWidth;
    view.labelWidth = Math.min(WIDEST_LABEL, Math.round(0.38 * clientWidth));
    drawRuler(this.ruler, view);
    const [first, last] = [scrollTop, scrollTop + clientHeight].map((y) => rowIndexAt(rows, y));
    const pen = penFor(this.chart, clientWidth, clientHeight);
    drawRows(pen, view, rows.slice(first, last + 1), scrollTop);
  }
}
