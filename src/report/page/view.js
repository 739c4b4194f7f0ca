// What is being looked at. Whatever changes it calls `refresh`, and the next frame shows it.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Names reach the page only through this and the canvas, so they are always text.
 * @param {string} tag @param {string} className @param {...(string | Node)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {Data} */
const data = JSON.parse(byId("data").textContent || "");
const model = new Model(data);

const LABEL_WIDTH = 210;
const MARGIN = 12;

const view = {
  /** @type {keyof Moment} */
  axis: "time",
  from: 0,
  to: 1,
  /** Of the canvases, in pixels. */
  width: 0,
  /** @type {Moment} */
  cursor: model.end,
  /** @type {Entry | undefined} */
  entry: undefined,
  /** @type {Lane | undefined} */
  lane: undefined,
  attribute: "",
};

/** @type {Set<() => void>} */
const pendingDraws = new Set();

function drawPending() {
  const draws = [...pendingDraws];
  pendingDraws.clear();
  for (const draw of draws) draw();
}

/** @param {...(() => void)} draws */
function refresh(...draws) {
  if (!pendingDraws.size) requestAnimationFrame(drawPending);
  for (const draw of draws) pendingDraws.add(draw);
}

function plotWidth() {
  return Math.max(1, view.width - LABEL_WIDTH - 2 * MARGIN);
}

/**
 * What has not ended is drawn to the end.
 * @param {Moment} moment
 */
function pixelOf(moment) {
  const place = Math.min(moment[view.axis], model.end[view.axis]);
  return LABEL_WIDTH + MARGIN + ((place - view.from) / (view.to - view.from)) * plotWidth();
}

/** @param {number} pixel */
function placeOf(pixel) {
  return view.from + ((pixel - LABEL_WIDTH - MARGIN) / plotWidth()) * (view.to - view.from);
}

/** @param {number} pixel @returns {Moment} */
function momentAt(pixel) {
  const place = Math.min(Math.max(placeOf(pixel), model.start[view.axis]), model.end[view.axis]);
  if (view.axis === "time")
    return { time: place, order: countWhile(model.entries, (entry) => entry.time <= place) };
  return model.entries[Math.round(place) - 1] || model.start;
}

/**
 * Keeps the window inside the fight.
 * @param {number} from @param {number} span
 */
function showSpan(from, span) {
  const start = model.start[view.axis];
  const whole = model.end[view.axis] - start || 1;
  const length = Math.min(Math.max(span, view.axis === "time" ? 0.001 : 8), whole);
  view.from = Math.min(Math.max(from, start), start + whole - length);
  view.to = view.from + length;
  refresh(drawChart);
}

/** @param {number} factor @param {number} around The place that stays where it is. */
function zoom(factor, around) {
  const span = view.to - view.from;
  const share = Math.min(Math.max((around - view.from) / span, 0), 1);
  showSpan(view.from, span / factor);
  const zoomed = view.to - view.from;
  showSpan(around - share * zoomed, zoomed);
}

/** @param {keyof Moment} axis */
function setAxis(axis) {
  view.axis = axis;
  byId("by-time").setAttribute("aria-pressed", String(axis === "time"));
  byId("by-order").setAttribute("aria-pressed", String(axis === "order"));
  showSpan(-Infinity, Infinity);
}

/** @param {Moment} moment @param {Entry} [entry] The event that was picked, if one was. */
function moveCursor(moment, entry) {
  view.cursor = moment;
  view.entry = entry;
  const place = moment[view.axis];
  const span = view.to - view.from;
  if (place < view.from || place > view.to) showSpan(place - span / 2, span);
  refresh(drawChart, drawMap, drawInspector, drawLog);
}

/** @param {Lane | undefined} lane */
function selectLane(lane) {
  if (!lane || lane === view.lane) return;
  const changesRows = lane.bodiless || view.lane?.bodiless;
  view.lane = lane;
  if (changesRows) layOutRows();
  filterLogByLane();
  refresh(drawChart, drawMap, drawInspector);
}

/** @param {Entry} entry */
function selectEntry(entry) {
  if (!isLogOfOneLane()) selectLane(entry.lane);
  if (entry.attribute && entry.lane === view.lane) view.attribute = entry.attribute;
  revealLane();
  moveCursor(withConsequences(entry), entry);
}
