// What is being looked at. The views change it, and hear of each other's changes through it.

import { actorOf } from "./model.js";
import { countWhile } from "./moments.js";

/** @import { Entry, Lane, Model } from "./model.js" */
/** @import { Moment } from "./moments.js" */

/**
 * @typedef {"model" | "span" | "cursor" | "lane" | "attribute" | "chosen lane" | "seek"} Change
 * The lane changes with the chosen event too, and "chosen lane" only when it is picked itself.
 * A "seek" is a move of the cursor that the log should scroll to.
 */

export const MARGIN = 12;
const MOST_UNFOLDED = 12;

/**
 * The attribute that changed most often is the likeliest to be wanted.
 * @param {Model} model
 */
function busiestAttribute(model) {
  let busiest = { lane: model.lanes.find((lane) => !lane.bodiless) ?? model.lanes.at(0), name: "" };
  let most = 0;
  for (const lane of model.lanes) {
    for (const { points, name } of lane.tracks.values()) {
      if (points.length <= most) continue;
      most = points.length;
      busiest = { lane, name };
    }
  }
  return busiest;
}

export class Viewpoint {
  /** @type {keyof Moment} */
  axis = "time";
  from = 0;
  to = 1;
  /** Of the chart, and of the names at its left, in pixels. */
  width = 0;
  labelWidth = 0;
  /** @type {Entry | undefined} The chosen event. If it is about an actor, that is `lane`. */
  entry;
  /** @type {Lane | undefined} */
  lane;
  attribute = "";
  /** @type {{changes: Change[], hear: () => void}[]} */
  #listeners = [];

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.cursor = model.end;
    this.#start();
  }

  #start() {
    const { model } = this;
    ({ lane: this.lane, name: this.attribute } = busiestAttribute(model));
    const bodies = model.lanes.filter((lane) => !lane.bodiless);
    for (const lane of bodies) lane.folded = bodies.length > MOST_UNFOLDED && lane !== this.lane;
    // Where only named clocks moved, everything happened at one time.
    this.setAxis(model.end.time > model.start.time ? "time" : "order");
  }

  /**
   * Looks at another play of the same scenario, from as near the same place as it can.
   * @param {Model} model
   */
  replaceModel(model) {
    const { model: old, cursor, entry, lane, attribute, axis, from, to } = this;
    const wasZoomed = from > old.start[axis] || to < old.end[axis];
    const wasTimeless = old.end.time === old.start.time;
    const folds = new Map(old.lanes.map(({ name, folded }) => [name, folded]));
    this.model = model;
    this.#start();
    for (const other of model.lanes) other.folded = folds.get(other.name) ?? other.folded;
    const same = model.lanes.find(({ name }) => name === lane?.name);
    if (same) [this.lane, this.attribute] = [same, attribute || this.attribute];
    if (!wasTimeless && model.end.time > model.start.time) this.setAxis(axis);
    if (wasZoomed && this.axis === axis) this.showSpan(from, to - from);

    const twins = (/** @type {Model} */ { entries }) =>
      entries.filter(({ time, text }) => time === entry?.time && text === entry.text);
    this.entry = entry && twins(model)[twins(old).indexOf(entry)];
    if (entry && this.entry) {
      const order = this.entry.order + cursor.order - entry.order;
      this.cursor = { time: entry.time, order: Math.min(order, this.#momentOf(entry.time).order) };
      this.lane = actorOf(this.entry) ?? this.lane;
    } else {
      this.cursor = cursor === old.end ? model.end : this.#momentOf(cursor.time);
    }
    this.#tell("model");
  }

  /** @param {Change[]} changes @param {() => void} hear */
  listen(changes, hear) {
    this.#listeners.push({ changes, hear });
  }

  /** @param {Change} change */
  #tell(change) {
    for (const { changes, hear } of this.#listeners) if (changes.includes(change)) hear();
  }

  /* ---- The horizontal axis ---- */

  plotWidth() {
    return Math.max(1, this.width - this.labelWidth - 2 * MARGIN);
  }

  /**
   * What has not ended is drawn to the end.
   * @param {Moment} moment
   */
  pixelOf(moment) {
    const place = Math.min(moment[this.axis], this.model.end[this.axis]);
    const share = (place - this.from) / (this.to - this.from);
    return this.labelWidth + MARGIN + share * this.plotWidth();
  }

  /** @param {number} pixel */
  placeOf(pixel) {
    const share = (pixel - this.labelWidth - MARGIN) / this.plotWidth();
    return this.from + share * (this.to - this.from);
  }

  /**
   * After all that happened by then.
   * @param {number} seconds @returns {Moment}
   */
  #momentOf(seconds) {
    const { start, end, entries } = this.model;
    const time = Math.min(Math.max(seconds, start.time), end.time);
    return { time, order: countWhile(entries, (entry) => entry.time <= time) };
  }

  /** @param {number} pixel @returns {Moment} */
  momentAt(pixel) {
    const { start, end, entries } = this.model;
    const place = this.placeOf(pixel);
    if (this.axis === "time") return this.#momentOf(place);
    return entries[Math.round(Math.min(place, end.order)) - 1] || start;
  }

  /**
   * Keeps the window inside the fight.
   * @param {number} from @param {number} span
   */
  showSpan(from, span) {
    const start = this.model.start[this.axis];
    const whole = this.model.end[this.axis] - start || 1;
    const length = Math.min(Math.max(span, this.axis === "time" ? 0.001 : 8), whole);
    this.from = Math.min(Math.max(from, start), start + whole - length);
    this.to = length === whole ? this.model.end[this.axis] : this.from + length;
    if (this.to === this.from) this.to++;
    this.#tell("span");
  }

  /** @param {number} factor @param {number} around The place that stays where it is. */
  zoom(factor, around) {
    const span = this.to - this.from;
    const share = Math.min(Math.max((around - this.from) / span, 0), 1);
    this.showSpan(this.from, span / factor);
    const zoomed = this.to - this.from;
    this.showSpan(around - share * zoomed, zoomed);
  }

  /** @param {number} factor */
  zoomAtCursor(factor) {
    const place = this.cursor[this.axis];
    this.zoom(factor, place >= this.from && place <= this.to ? place : (this.from + this.to) / 2);
  }

  /**
   * Shows the whole fight along it.
   * @param {keyof Moment} axis
   */
  setAxis(axis) {
    this.axis = axis;
    this.showSpan(-Infinity, Infinity);
  }

  /* ---- Choosing ---- */

  /** @param {Moment} moment @param {Entry} [entry] The event that was picked, if one was. */
  moveCursor(moment, entry) {
    this.cursor = moment;
    this.entry = entry;
    this.#setLane(actorOf(entry));
    const place = moment[this.axis];
    const span = this.to - this.from;
    if (place < this.from || place > this.to) this.showSpan(place - span / 2, span);
    this.#tell("cursor");
  }

  /** @param {Moment} moment @param {Entry} [entry] */
  seek(moment, entry) {
    this.moveCursor(moment, entry);
    this.#tell("seek");
  }

  /** @param {Lane | undefined} lane */
  #setLane(lane) {
    if (!lane || lane === this.lane) return;
    this.lane = lane;
    if ((actorOf(this.entry) ?? lane) !== lane) this.entry = undefined;
    this.#tell("lane");
  }

  /** @param {Lane | undefined} lane */
  chooseLane(lane) {
    this.#setLane(lane);
    if (lane) this.#tell("chosen lane");
  }

  /** @param {string} name */
  chooseAttribute(name) {
    this.attribute = name;
    this.#tell("attribute");
  }
}
