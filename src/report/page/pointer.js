// The mouse on the ruler and the chart.

import { pointAt } from "./model.js";
import { countWhile } from "./moments.js";
import { NEAR, showTip } from "./parts.js";
import { LEVEL_HEIGHT, rowIndexAt } from "./rows.js";
import { LEAST_BAR_WIDTH, barRange } from "./shapes.js";
import { MARGIN } from "./viewpoint.js";
import { barLines, numberText, remarksOn, timeText } from "./words.js";

/** @import { LanesView } from "./lanes.js" */
/** @import { Bar, Entry, Track } from "./model.js" */
/** @import { Moment } from "./moments.js" */
/** @import { Row } from "./rows.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

/**
 * @template {Moment} T
 * @param {Viewpoint} view @param {T[]} moments @param {number} x
 */
function nearestTo(view, moments, x) {
  const after = countWhile(moments, (moment) => view.pixelOf(moment) <= x);
  const distance = (/** @type {T} */ moment) => Math.abs(view.pixelOf(moment) - x);
  return moments
    .slice(Math.max(after - 1, 0), after + 1)
    .filter((moment) => distance(moment) <= NEAR)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * A run comes before its cooldown.
 * @param {Viewpoint} view @param {Track} track @param {number} x @param {number} level
 */
function barUnder(view, track, x, level) {
  const [first, end] = barRange(view, track, x - 1, x + 1);
  const found = track.bars
    .slice(first, end)
    .filter(
      (bar) => view.pixelOf(bar.to) + LEAST_BAR_WIDTH >= x && (bar.cooldown || bar.level === level),
    );
  return found.filter((bar) => !bar.cooldown).pop() || found.pop();
}

/**
 * @param {LanesView} lanes @param {MouseEvent} event
 * @returns {{row?: Row, refusal?: Entry, bar?: Bar}}
 */
function thingsUnder({ view, rows, scroller }, event) {
  const x = event.offsetX;
  const y = event.offsetY + scroller.scrollTop;
  const row = rows[rowIndexAt(rows, y)];
  if (!row || x < view.labelWidth) return { row };
  const tracks = row.track ? [row.track] : row.lane.folded ? [...row.lane.tracks.values()] : [];
  const levels = row.track?.crowd.length || 1;
  const level = Math.min(Math.max(Math.floor((y - row.top - 3) / LEVEL_HEIGHT), 0), levels - 1);
  return {
    row,
    refusal: tracks.map((track) => nearestTo(view, track.refusals, x)).find(Boolean),
    bar: tracks
      .filter((track) => row.track || track.kind === "ability")
      .map((track) => barUnder(view, track, x, level))
      .find((bar) => bar && (row.track || !bar.cooldown)),
  };
}

/** @param {LanesView} lanes @param {MouseEvent} event */
function tipLines(lanes, event) {
  const { row, refusal, bar } = thingsUnder(lanes, event);
  if (refusal) return [refusal.text, `at ${timeText(refusal.time)}`, ...remarksOn(refusal)];
  if (bar) return barLines(bar);
  if (!row) return [];
  if (event.offsetX < lanes.view.labelWidth)
    return row.track ? [row.track.name, `${row.track.kind} of ${row.lane.name}`] : [];
  const moment = lanes.view.momentAt(event.offsetX);
  const point = row.track && pointAt(row.track, moment);
  if (!row.track || !point) return [];
  const range = `from ${numberText(row.track.least)} to ${numberText(row.track.most)} in all`;
  return [`${row.track.name} is ${numberText(point.value)}`, `at ${timeText(moment.time)}`, range];
}

/** @param {LanesView} lanes @param {MouseEvent} event */
function clickChart(lanes, event) {
  const { view } = lanes;
  const { row, refusal } = thingsUnder(lanes, event);
  if (row?.track?.kind === "attribute") view.chooseAttribute(row.track.name);
  view.chooseLane(row?.lane);
  if (event.offsetX >= view.labelWidth) view.seek(refusal || view.momentAt(event.offsetX), refusal);
  else if (row && !row.track) lanes.fold(row.lane);
}

/** @param {LanesView} lanes @param {WheelEvent} event */
function turnWheel({ view, ruler }, event) {
  const unit = event.deltaMode ? 30 : 1;
  const sideways = (event.shiftKey ? event.deltaY || event.deltaX : event.deltaX) * unit;
  const span = view.to - view.from;
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
    view.showSpan(view.from + (sideways / view.plotWidth()) * span, span);
  else if (event.ctrlKey || event.metaKey || event.target === ruler)
    view.zoom(Math.exp((-event.deltaY * unit) / 300), view.placeOf(event.offsetX));
  else return;
  event.preventDefault();
}

/** @param {LanesView} lanes */
function listenToChart(lanes) {
  const { view, chart } = lanes;
  /** @type {{x: number, from: number, moved: boolean} | undefined} */
  let drag;
  chart.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    drag = { x: event.clientX, from: view.from, moved: false };
    chart.setPointerCapture(event.pointerId);
  });
  chart.addEventListener("pointermove", (event) => {
    if (drag && Math.abs(event.clientX - drag.x) > 3) drag.moved = true;
    const span = view.to - view.from;
    if (drag?.moved)
      view.showSpan(drag.from - ((event.clientX - drag.x) / view.plotWidth()) * span, span);
    const resting = event.offsetX < view.labelWidth ? "pointer" : "crosshair";
    chart.style.cursor = drag?.moved ? "grabbing" : resting;
    showTip(event, drag?.moved ? [] : tipLines(lanes, event));
  });
  chart.addEventListener("pointerup", (event) => {
    if (drag && !drag.moved) clickChart(lanes, event);
    drag = undefined;
  });
  chart.addEventListener("pointercancel", () => (drag = undefined));
}

/** @param {LanesView} lanes */
function listenToRuler({ view, ruler }) {
  const scrub = (/** @type {PointerEvent} */ event) => {
    const x = Math.min(Math.max(event.offsetX, view.labelWidth + MARGIN), view.width - MARGIN);
    const note = nearestTo(view, view.model.notes, event.offsetX);
    showTip(event, note && !event.buttons ? [note.text, `at ${timeText(note.time)}`] : []);
    if (event.buttons !== 1) return;
    ruler.setPointerCapture(event.pointerId);
    view.seek(note || view.momentAt(x), note);
  };
  ruler.addEventListener("pointerdown", scrub);
  ruler.addEventListener("pointermove", scrub);
}

/** @param {LanesView} lanes */
export function listenToPointer(lanes) {
  listenToChart(lanes);
  listenToRuler(lanes);
  for (const canvas of [lanes.chart, lanes.ruler]) {
    canvas.addEventListener("wheel", (event) => turnWheel(lanes, event), { passive: false });
    canvas.addEventListener("pointerleave", (event) => showTip(event, []));
  }
}
