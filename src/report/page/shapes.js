// Drawing one row. Whatever falls on pixels that are already drawn is skipped, so a long fight
// takes no more strokes than a short one.

import { MOST_LEVELS } from "./model.js";
import { NEVER, countWhile } from "./moments.js";
import { colours, fitText, setFont } from "./pens.js";
import { LEVEL_HEIGHT } from "./rows.js";
import { barTitle } from "./words.js";

/** @import { Bar, Track } from "./model.js" */
/** @import { Moment } from "./moments.js" */
/** @import { Pen } from "./pens.js" */
/** @import { Row } from "./rows.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

export const LEAST_BAR_WIDTH = 3;

/**
 * The range of a track's bars that may lie between two pixels.
 * @param {Viewpoint} view @param {Track} track @param {number} left @param {number} right
 */
export function barRange(view, track, left, right) {
  return [
    countWhile(track.bars, (bar) => view.pixelOf(bar.reach) < left - LEAST_BAR_WIDTH),
    countWhile(track.bars, (bar) => view.pixelOf(bar.from) <= right),
  ];
}

/**
 * @param {Pen} pen @param {Bar} bar @param {number} left
 * @param {number} width @param {number} top
 */
function drawBar(pen, bar, left, width, top) {
  pen.globalAlpha = bar.inhibited ? 0.3 : 1;
  pen.fillStyle = colours[bar.track.kind];
  pen.fillRect(left, top, width, LEVEL_HEIGHT - 1);
  pen.globalAlpha = 1;
  if (bar.ending === "cancelled" || bar.ending === "failed") {
    pen.fillStyle = colours.bad;
    pen.fillRect(left + width - 2, top, 2, LEVEL_HEIGHT - 1);
  }
  const label =
    width > 90 ? barTitle(bar) : width > 22 && bar.count > 1 ? `\u00d7${bar.count}` : "";
  if (!label) return;
  pen.fillStyle = bar.inhibited ? colours.ink : colours["on-bar"];
  pen.fillText(fitText(pen, label, width - 8), left + 4, top + LEVEL_HEIGHT / 2);
}

/**
 * @param {Pen} pen @param {Viewpoint} view @param {Track} track @param {number} top
 * @param {boolean} flat All at one level.
 */
export function drawBars(pen, view, track, top, flat) {
  const [first, end] = barRange(view, track, view.labelWidth, view.width);
  const drawnTo = new Array(MOST_LEVELS + 1).fill(-Infinity);
  setFont(pen, 10.5);
  for (let i = first; i < end; i++) {
    const bar = track.bars[i];
    const level = bar.cooldown ? MOST_LEVELS : flat ? 0 : bar.level;
    const to = Math.round(Math.min(view.pixelOf(bar.to), view.width));
    if (to < drawnTo[level] || to < view.labelWidth || (flat && bar.cooldown)) continue;
    const left = Math.round(Math.max(view.pixelOf(bar.from), view.labelWidth));
    const width = Math.max(to - left - 1, LEAST_BAR_WIDTH);
    drawnTo[level] = left + width;
    if (bar.cooldown) {
      pen.globalCompositeOperation = "destination-over";
      pen.fillStyle = colours.cooldown;
      pen.fillRect(left, top + 5, width, 3);
      pen.globalCompositeOperation = "source-over";
    } else {
      drawBar(pen, bar, left, width, top + level * LEVEL_HEIGHT);
    }
  }
}

/**
 * Visits those of a sorted list that are in view, no closer together than `gap` pixels.
 * @template {Moment} T
 * @param {Viewpoint} view @param {T[]} moments @param {number} gap @param {(x: number, moment: T) => void} visit
 */
export function eachInView(view, moments, gap, visit) {
  for (let after = view.labelWidth; ;) {
    const moment = moments[countWhile(moments, (other) => view.pixelOf(other) < after)];
    if (!moment || view.pixelOf(moment) > view.width) return;
    visit(Math.round(view.pixelOf(moment)), moment);
    after = view.pixelOf(moment) + gap;
  }
}

/** @param {Pen} pen @param {Viewpoint} view @param {Track} track @param {number} y */
export function drawRefusals(pen, view, track, y) {
  if (!track.refusals.length) return;
  pen.beginPath();
  eachInView(view, track.refusals, 8, (x) => {
    pen.moveTo(x - 3, y - 3);
    pen.lineTo(x + 3, y + 3);
    pen.moveTo(x + 3, y - 3);
    pen.lineTo(x - 3, y + 3);
  });
  pen.lineCap = "round";
  pen.lineWidth = 4.5;
  pen.strokeStyle = colours.paper;
  pen.stroke();
  pen.lineWidth = 2;
  pen.strokeStyle = colours.bad;
  pen.stroke();
}

/**
 * It takes in zero, unless that would flatten the plot.
 * @param {Track} track
 */
function plotRange({ least, most }) {
  const spread = most - least;
  const isFlat = spread < Math.max(most, -least) / 8;
  return isFlat ? [least - spread / 4, most] : [Math.min(least, 0), Math.max(most, 0)];
}

/**
 * Each column of pixels spans the values that fall in it.
 * @param {Pen} pen @param {Viewpoint} view @param {Track} track @param {Row} row @param {number} top
 */
export function drawPlot(pen, view, track, row, top) {
  const [floor, ceiling] = plotRange(track);
  const scale = (row.height - 8) / (ceiling - floor);
  const yOf = (/** @type {number} */ value) =>
    Math.round(top + row.height - 4 - (Math.min(Math.max(value, floor), ceiling) - floor) * scale);
  const { points } = track;
  const xOf = (/** @type {Moment} */ moment) =>
    Math.round(Math.min(Math.max(view.pixelOf(moment), view.labelWidth), view.width));
  const finish = xOf(row.lane.gone || NEVER);
  pen.fillStyle = colours.attribute;
  let i = Math.max(countWhile(points, (point) => view.pixelOf(point) < view.labelWidth) - 1, 0);
  let value = points[i].value;
  for (let x = xOf(points[i]); x <= finish && x < view.width && i < points.length;) {
    let least = value;
    let most = value;
    for (; i < points.length && xOf(points[i]) === x; i++) {
      value = points[i].value;
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    const next = i < points.length ? xOf(points[i]) : finish;
    pen.globalAlpha = 0.16;
    pen.fillRect(x, yOf(value), next - x, yOf(0) - yOf(value));
    pen.globalAlpha = 1;
    pen.fillRect(x, yOf(most), 1, yOf(least) - yOf(most) + 1);
    pen.fillRect(x, yOf(value), next - x, 1.5);
    x = next;
  }
}
