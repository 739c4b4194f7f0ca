// Which rows the chart has, and where.

/**
 * One with no track heads a lane.
 * @typedef {{lane: Lane, track?: Track, top: number, height: number}} Row
 */

const HEADING_HEIGHT = 26;
const PLOT_HEIGHT = 40;
const LEVEL_HEIGHT = 14;
const MOST_UNFOLDED = 12;
/** @type {TrackKind[]} */
const TRACK_ORDER = ["attribute", "ability", "effect", "tag"];

/** @type {Row[]} */
let rows = [];

/** @param {Lane} lane */
function sortedTracks(lane) {
  return [...lane.tracks.values()].sort(
    (a, b) =>
      TRACK_ORDER.indexOf(a.kind) - TRACK_ORDER.indexOf(b.kind) || (a.name < b.name ? -1 : 1),
  );
}

/**
 * An attribute that never changes is left to the inspector.
 * @param {Track} track
 */
function hasRow(track) {
  return track.kind !== "attribute" || track.least < track.most;
}

/** @param {Track} track */
function heightOf(track) {
  return track.kind === "attribute"
    ? PLOT_HEIGHT
    : 5 + LEVEL_HEIGHT * Math.max(1, track.crowd.length);
}

/**
 * A filter finds rows in folded lanes too. Projectiles and the like would crowd out the fighters,
 * so one has a lane only while it is selected or searched for.
 * @param {Lane} lane @param {string} filter
 */
function shownTracks(lane, filter) {
  if (lane.bodiless && !filter && lane !== view.lane) return undefined;
  const named = lane.name.toLowerCase().includes(filter);
  if (named) return lane.folded ? [] : sortedTracks(lane).filter(hasRow);
  const found = sortedTracks(lane).filter(
    (track) => hasRow(track) && track.name.toLowerCase().includes(filter),
  );
  return found.length ? found : undefined;
}

function layOutRows() {
  const filter = /** @type {HTMLInputElement} */ (byId("row-filter")).value.trim().toLowerCase();
  let top = 0;
  rows = [];
  for (const lane of model.lanes) {
    const tracks = shownTracks(lane, filter);
    if (!tracks) continue;
    for (const track of [undefined, ...tracks]) {
      const height = track ? heightOf(track) : HEADING_HEIGHT;
      rows.push({ lane, track, top, height });
      top += height;
    }
  }
  byId("lanes-room").style.height = `${top}px`;
  refresh(drawChart);
}

/** @param {number} y From the top of the first row. */
function rowIndexAt(y) {
  return countWhile(rows, (row) => row.top + row.height <= y);
}

/** Scrolls to the selected lane, if none of it is in view. */
function revealLane() {
  const lanes = byId("lanes");
  const own = rows.filter((row) => row.lane === view.lane);
  const inView = own.some(
    (row) =>
      row.top >= lanes.scrollTop && row.top + row.height <= lanes.scrollTop + lanes.clientHeight,
  );
  if (own.length && !inView) lanes.scrollTop = own[0].top;
}
