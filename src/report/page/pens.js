// Drawing on a canvas, in the style sheet's colours and font.

import { countWhile } from "./moments.js";

/** @typedef {CanvasRenderingContext2D} Pen */

export const TEAM_COLOURS = ["blue", "red", "green", "purple", "yellow", "cyan", "pink", "brown"];
const PLAIN_COLOURS = ["paper", "panel", "line", "ink", "faint", "chosen", "cursor", "bad", "wall"];
const BAR_COLOURS = ["ability", "cooldown", "effect", "tag", "attribute", "on-bar"];

/** @type {Record<string, string>} Those of the canvas that is being drawn. */
export const colours = {};
let fonts = "";

/**
 * Sizes a canvas for the screen, which clears it.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 */
export function penFor(canvas, width, height) {
  const style = getComputedStyle(canvas);
  for (const name of [...PLAIN_COLOURS, ...BAR_COLOURS, ...TEAM_COLOURS])
    colours[name] = style.getPropertyValue(`--${name}`);
  fonts = style.fontFamily;
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  return pen;
}

/** @param {Pen} pen @param {number} size @param {boolean} bold */
export function setFont(pen, size, bold = false) {
  pen.font = `${bold ? 600 : 400} ${size}px ${fonts}`;
}

/** @param {Pen} pen @param {string} text @param {number} width */
export function fitText(pen, text, width) {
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
 * The next of 1, 2, 5, 10 and so on.
 * @param {number} rough
 */
export function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => power * factor >= rough) ?? 10);
}
