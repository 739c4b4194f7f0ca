// The ruler, and the rows that are in view.

import { pointAt } from "./model.js";
import { colours, fitText, penFor, roundStep, setFont } from "./pens.js";
import { LEVEL_HEIGHT } from "./rows.js";
import { drawBars, drawPlot, drawRefusals, eachInView } from "./shapes.js";
import { MARGIN } from "./viewpoint.js";
import { numberText, timeText } from "./words.js";

/** @import { Track } from "./model.js" */
/** @import { Pen } from "./pens.js" */
/** @import { Row } from "./rows.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

const RULER_HEIGHT = 30;

/**
 * Round places, about 90 pixels apart.
 * @param {Viewpoint} view
 */
function ticks(view) {
  const round = roundStep(((view.to - view.from) * 90) / view.plotWidth());
  const step = view.axis === "order" ? Math.max(round, 1) : round;
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const first = Math.ceil(view.from / step);
  const count = Math.floor(Math.min(view.to, view.model.end[view.axis]) / step) - first + 1;
  return Array.from({ length: Math.max(count, 0) }, (_, index) => {
    const place = (first + index) * step;
    return {
      x: Math.round(view.pixelOf({ time: place, order: place })),
      label: view.axis === "time" ? `${place.toFixed(decimals)} s` : `#${place}`,
    };
  });
}

/** @param {Pen} pen @param {Viewpoint} view */
function drawCursorLabel(pen, view) {
  const x = view.pixelOf(view.cursor);
  if (x < view.labelWidth || x > view.width) return;
  const label = timeText(view.cursor.time);
  setFont(pen, 11, true);
  const width = pen.measureText(label).width + 12;
  const left = Math.min(x - width / 2, view.width - width);
  pen.fillStyle = colours.cursor;
  pen.fillRect(left, 5, width, 17);
  pen.fillRect(Math.round(x), 22, 1, RULER_HEIGHT);
  pen.fillStyle = colours.paper;
  pen.fillText(label, left + width / 2, 14);
}

/** @param {HTMLCanvasElement} canvas @param {Viewpoint} view */
export function drawRuler(canvas, view) {
  const pen = penFor(canvas, view.width, RULER_HEIGHT);
  const start = view.model.start[view.axis];
  const scale = view.plotWidth() / (view.model.end[view.axis] - start || 1);
  const shown = (view.to - view.from) * scale;
  pen.fillStyle = colours.faint;
  if (shown < view.plotWidth() - 1)
    pen.fillRect(view.labelWidth + MARGIN + (view.from - start) * scale, 0, Math.max(shown, 4), 3);
  pen.textAlign = "center";
  setFont(pen, 11);
  for (const { x, label } of ticks(view)) {
    const half = pen.measureText(label).width / 2;
    const isCovered = Math.abs(x - view.pixelOf(view.cursor)) < half + 40;
    if (!isCovered) pen.fillText(label, Math.min(x, view.width - half), 14);
    pen.fillRect(x, RULER_HEIGHT - 5, 1, 5);
  }
  pen.fillStyle = colours.line;
  pen.fillRect(0, RULER_HEIGHT - 1, view.width, 1);
  pen.fillStyle = colours.attribute;
  eachInView(view, view.model.notes, 4, (x) => {
    pen.fill(new Path2D(`M${x - 4.5} ${RULER_HEIGHT - 8}h10l-5 8z`));
  });
  drawCursorLabel(pen, view);
}

/** @param {Pen} pen @param {Viewpoint} view @param {Row} row @param {number} top */
function drawHeading(pen, view, { lane, height }, top) {
  const middle = top + height / 2;
  pen.fillStyle = colours.faint;
  pen.fill(new Path2D(lane.folded ? `M14 ${middle - 4}v8l6-4z` : `M12 ${middle - 3}h8l-4 6z`));
  pen.fillStyle = colours.ink;
  setFont(pen, 13, true);
  pen.fillText(fitText(pen, lane.name, view.labelWidth - 36), 28, middle);
  if (!lane.folded) return;
  const tracks = [...lane.tracks.values()];
  for (const track of tracks) if (track.kind === "ability") drawBars(pen, view, track, middle - 6, true);
  for (const track of tracks) drawRefusals(pen, view, track, middle);
}

/** @param {Pen} pen @param {Viewpoint} view @param {Row} row @param {Track} track @param {number} top */
function drawTrack(pen, view, row, track, top) {
  const middle = top + row.height / 2;
  const point = pointAt(track, view.cursor);
  const value = point ? numberText(point.value, 5) : "";
  setFont(pen, 12, true);
  const valueWidth = pen.measureText(value).width;
  pen.fillStyle = colours.ink;
  pen.fillText(value, view.labelWidth - 8 - valueWidth, middle);
  setFont(pen, 12);
  pen.fillText(fitText(pen, track.name, view.labelWidth - 44 - valueWidth), 28, middle);
  pen.fillStyle = colours[track.kind];
  pen.fillRect(15, top + 4, 3, row.height - 8);
  if (track.kind === "attribute") drawPlot(pen, view, track, row, top);
  else drawBars(pen, view, track, top + 3, false);
  drawRefusals(pen, view, track, top + 3 + LEVEL_HEIGHT / 2);
}

/**
 * It goes under what is drawn already.
 * @param {Pen} pen @param {Viewpoint} view @param {Row[]} shown @param {number} scroll
 */
function drawBackground(pen, view, shown, scroll) {
  const bottom = shown.length
    ? shown[shown.length - 1].top + shown[shown.length - 1].height - scroll
    : 0;
  pen.globalCompositeOperation = "destination-over";
  for (const { lane, track, top, height } of shown) {
    const chosen =
      lane === view.lane &&
      (!track || (track.kind === "attribute" && track.name === view.attribute));
    pen.fillStyle = colours.line;
    if (!track || track.kind === "attribute")
      pen.fillRect(0, top + height - 1 - scroll, view.width, 1);
    pen.fillStyle = chosen ? colours.chosen : colours.panel;
    if (chosen || !track) pen.fillRect(0, top - scroll, track ? view.labelWidth : view.width, height);
  }
  pen.fillStyle = colours.line;
  for (const { x } of ticks(view)) pen.fillRect(x, 0, 1, bottom);
  pen.globalCompositeOperation = "source-over";
  pen.fillStyle = colours.cursor;
  if (view.pixelOf(view.cursor) >= view.labelWidth)
    pen.fillRect(Math.round(view.pixelOf(view.cursor)), 0, 1, bottom);
}

/**
 * @param {Pen} pen @param {Viewpoint} view @param {Row[]} shown
 * @param {number} scroll The top of the canvas, from that of the first row.
 */
export function drawRows(pen, view, shown, scroll) {
  for (const row of shown) {
    if (row.track) drawTrack(pen, view, row, row.track, row.top - scroll);
    else drawHeading(pen, view, row, row.top - scroll);
  }
  drawBackground(pen, view, shown, scroll);
  if (shown.length) return;
  pen.fillStyle = colours.faint;
  setFont(pen, 13);
  pen.fillText(view.model.lanes.length ? "No row has that name." : "There were no actors.", 28, 24);
}
