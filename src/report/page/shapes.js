// Drawing one row. Whatever falls on pixels that are already drawn is skipped, so a long fight
// takes no more strokes than a short one.

/** @typedef {CanvasRenderingContext2D} Pen */

/** @type {Record<string, string>} */
const colours = {};
const FONTS = getComputedStyle(document.body).fontFamily;
const LEAST_BAR_WIDTH = 3;

function readColours() {
  const style = getComputedStyle(document.body);
  const names =
    "paper panel line ink faint chosen cursor ability cooldown effect tag attribute bad on-bar";
  for (const name of [...names.split(" "), "wall", ...TEAM_COLOURS])
    colours[name] = style.getPropertyValue(`--${name}`);
}

/** @param {Pen} pen @param {number} size @param {boolean} bold */
function setFont(pen, size, bold = false) {
  pen.font = `${bold ? 600 : 400} ${size}px ${FONTS}`;
}

/** @param {Pen} pen @param {string} text @param {number} width */
function fitText(pen, text, width) {
  if (text.length < 80 && pen.measureText(text).width <= width) return text;
  const characters = [...text.slice(0, 160)];
  const ends = characters.map((_, index) => index + 1);
  const fits = countWhile(
    ends,
    (end) => pen.measureText(`${characters.slice(0, end).join("")}\u2026`).width <= width,
  );
  return `${characters.slice(0, fits).join("")}\u2026`;
}

/**
 * The range of a track's bars that may lie between two pixels.
 * @param {Track} track @param {number} left @param {number} right
 */
function barRange(track, left, right) {
  return [
    countWhile(track.bars, (bar) => pixelOf(bar.reach) < left - LEAST_BAR_WIDTH),
    countWhile(track.bars, (bar) => pixelOf(bar.from) <= right),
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
 * @param {Pen} pen @param {Track} track @param {number} top
 * @param {boolean} flat All at one level.
 */
function drawBars(pen, track, top, flat) {
  const [first, end] = barRange(track, LABEL_WIDTH, view.width);
  const drawnTo = new Array(MOST_LEVELS + 1).fill(-Infinity);
  setFont(pen, 10.5);
  for (let i = first; i < end; i++) {
    const bar = track.bars[i];
    const level = bar.cooldown ? MOST_LEVELS : flat ? 0 : bar.level;
    const to = Math.round(Math.min(pixelOf(bar.to), view.width));
    if (to < drawnTo[level] || to < LABEL_WIDTH || (flat && bar.cooldown)) continue;
    const left = Math.round(Math.max(pixelOf(bar.from), LABEL_WIDTH));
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
 * @param {T[]} moments @param {number} gap @param {(x: number, moment: T) => void} visit
 */
function eachInView(moments, gap, visit) {
  for (let after = LABEL_WIDTH; ;) {
    const moment = moments[countWhile(moments, (other) => pixelOf(other) < after)];
    if (!moment || pixelOf(moment) > view.width) return;
    visit(Math.round(pixelOf(moment)), moment);
    after = pixelOf(moment) + gap;
  }
}

/** @param {Pen} pen @param {Track} track @param {number} y */
function drawRefusals(pen, track, y) {
  if (!track.refusals.length) return;
  pen.beginPath();
  eachInView(track.refusals, 8, (x) => {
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
 * @param {Pen} pen @param {Track} track @param {Row} row @param {number} top
 */
function drawPlot(pen, track, row, top) {
  const [floor, ceiling] = plotRange(track);
  const scale = (row.height - 8) / (ceiling - floor);
  const yOf = (/** @type {number} */ value) =>
    Math.round(top + row.height - 4 - (Math.min(Math.max(value, floor), ceiling) - floor) * scale);
  const { points } = track;
  const xOf = (/** @type {Moment} */ moment) =>
    Math.round(Math.min(Math.max(pixelOf(moment), LABEL_WIDTH), view.width));
  const finish = xOf(row.lane.gone || NEVER);
  pen.fillStyle = colours.attribute;
  let i = Math.max(countWhile(points, (point) => pixelOf(point) < LABEL_WIDTH) - 1, 0);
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
