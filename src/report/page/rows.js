// Which rows the chart has, and where.

import { hasRow, sortedTracks } from "./model.js";
import { countWhile } from "./moments.js";
import { searchFor } from "./words.js";

/** @import { Lane, Track } from "./model.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

/**
 * One with no track heads a lane.
 * @typedef {{lane: Lane, track?: Track, top: number, height: number}} Row
 */

const HEADING_HEIGHT = 26;
const PLOT_HEIGHT = 40;
export const LEVEL_HEIGHT = 14;

/** @param {Track} track */
function heightOf(track) {
  return track.kind === "attribute"
    ? PLOT_HEIGHT
    : 5 + LEVEL_HEIGHT * Math.max(1, track.crowd.length);
}

/**
 * A filter finds rows in folded lanes too.
 * @param {Lane} lane @param {(text: string) => boolean} matches
 */
function shownTracks(lane, matches) {
  if (matches(lane.name)) return lane.folded ? [] : sortedTracks(lane).filter(hasRow);
  const found = sortedTracks(lane).filter(
    (track) => hasRow(track) && matches(`${lane.name}\n${track.name}`),
  );
  return found.length ? found : undefined;
}

/**
 * Projectiles and the like would crowd out the fighters, so one has a lane only while it is
 * selected or searched for.
 * @param {Viewpoint} view @param {string} filter
 */
export function layOutRows(view, filter) {
  const matches = searchFor(filter);
  /** @type {Row[]} */
  const rows = [];
  let top = 0;
  for (const lane of view.model.lanes) {
    if (lane.bodiless && !filter.trim() && lane !== view.lane) continue;
    const tracks = shownTracks(lane, matches);
    for (const track of tracks ? [undefined, ...tracks] : []) {
      const height = track ? heightOf(track) : HEADING_HEIGHT;
      rows.push({ lane, track, top, height });
      top += height;
    }
  }
  return rows;
}

/** @param {Row[]} rows @param {number} y From the top of the first row. */
export function rowIndexAt(rows, y) {
  return countWhile(rows, (row) => row.top + row.height <= y);
}
