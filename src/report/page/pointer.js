// The mouse on the ruler and the chart.

const NEAR = 5;

/**
 * @template {Moment} T
 * @param {T[]} moments @param {number} x
 */
function nearestTo(moments, x) {
  const after = countWhile(moments, (moment) => pixelOf(moment) <= x);
  const distance = (/** @type {T} */ moment) => Math.abs(pixelOf(moment) - x);
  return moments
    .slice(Math.max(after - 1, 0), after + 1)
    .filter((moment) => distance(moment) <= NEAR)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * A run comes before its cooldown.
 * @param {Track} track @param {number} x @param {number} level
 */
function barUnder(track, x, level) {
  const [first, end] = barRange(track, x - 1, x + 1);
  const found = track.bars
    .slice(first, end)
    .filter(
      (bar) => pixelOf(bar.to) + LEAST_BAR_WIDTH >= x && (bar.cooldown || bar.level === level),
    );
  return found.filter((bar) => !bar.cooldown).pop() || found.pop();
}

/** @param {MouseEvent} event @returns {{row?: Row, refusal?: Entry, bar?: Bar}} */
function thingsUnder(event) {
  const x = event.offsetX;
  const y = event.offsetY + byId("lanes").scrollTop;
  const row = rows[rowIndexAt(y)];
  if (!row || x < LABEL_WIDTH) return { row };
  const tracks = row.track ? [row.track] : row.lane.folded ? [...row.lane.tracks.values()] : [];
  const levels = row.track?.crowd.length || 1;
  const level = Math.min(Math.max(Math.floor((y - row.top - 3) / LEVEL_HEIGHT), 0), levels - 1);
  return {
    row,
    refusal: tracks.map((track) => nearestTo(track.refusals, x)).find(Boolean),
    bar: tracks
      .filter((track) => row.track || track.kind === "ability")
      .map((track) => barUnder(track, x, level))
      .find((bar) => bar && (row.track || !bar.cooldown)),
  };
}

/** @param {MouseEvent} event @param {string[]} lines */
function showTip(event, lines) {
  const tip = byId("tip");
  tip.hidden = !lines.length;
  tip.replaceChildren(...lines.map((line) => element("p", "", line)));
  tip.style.left = tip.style.top = "0";
  const { offsetWidth, offsetHeight } = tip;
  tip.style.left = `${Math.max(Math.min(event.clientX + 14, innerWidth - offsetWidth - 8), 0)}px`;
  tip.style.top = `${Math.max(Math.min(event.clientY + 16, innerHeight - offsetHeight - 8), 0)}px`;
}

/** @param {MouseEvent} event */
function tipLines(event) {
  const { row, refusal, bar } = thingsUnder(event);
  if (refusal) return [refusal.text, `at ${timeText(refusal.time)}`, ...reasonsOf(refusal)];
  if (bar) return barLines(bar);
  if (!row) return [];
  if (event.offsetX < LABEL_WIDTH)
    return row.track ? [row.track.name, `${row.track.kind} of ${row.lane.name}`] : [];
  const moment = momentAt(event.offsetX);
  const point = row.track && pointAt(row.track, moment);
  if (!row.track || !point) return [];
  const range = `from ${numberText(row.track.least)} to ${numberText(row.track.most)} in all`;
  return [`${row.track.name} is ${numberText(point.value)}`, `at ${timeText(moment.time)}`, range];
}

/** @param {MouseEvent} event */
function clickChart(event) {
  const { row, refusal } = thingsUnder(event);
  if (row?.track?.kind === "attribute") view.attribute = row.track.name;
  selectLane(row?.lane);
  if (event.offsetX >= LABEL_WIDTH) {
    moveCursor(refusal || momentAt(event.offsetX), refusal);
    refresh(scrollLogToCursor);
  } else if (row && !row.track) {
    row.lane.folded = !row.lane.folded;
    layOutRows();
  }
  refresh(drawChart, drawInspector);
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  const unit = event.deltaMode ? 30 : 1;
  const sideways = (event.shiftKey ? event.deltaY || event.deltaX : event.deltaX) * unit;
  const span = view.to - view.from;
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
    showSpan(view.from + (sideways / plotWidth()) * span, span);
  else if (event.ctrlKey || event.metaKey || event.target === byId("ruler"))
    zoom(Math.exp((-event.deltaY * unit) / 300), placeOf(event.offsetX));
  else return;
  event.preventDefault();
}

function listenToChart() {
  const chart = byId("chart");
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
    if (drag?.moved) showSpan(drag.from - ((event.clientX - drag.x) / plotWidth()) * span, span);
    chart.style.cursor = drag?.moved
      ? "grabbing"
      : event.offsetX < LABEL_WIDTH
        ? "pointer"
        : "crosshair";
    showTip(event, drag?.moved ? [] : tipLines(event));
  });
  chart.addEventListener("pointerup", (event) => {
    if (drag && !drag.moved) clickChart(event);
    drag = undefined;
  });
  chart.addEventListener("pointercancel", () => (drag = undefined));
}

function listenToRuler() {
  const ruler = byId("ruler");
  const scrub = (/** @type {PointerEvent} */ event) => {
    const x = Math.min(Math.max(event.offsetX, LABEL_WIDTH + MARGIN), view.width - MARGIN);
    const note = nearestTo(model.notes, event.offsetX);
    showTip(event, note && !event.buttons ? [note.text, `at ${timeText(note.time)}`] : []);
    if (event.buttons !== 1) return;
    ruler.setPointerCapture(event.pointerId);
    moveCursor(note || momentAt(x), note);
    refresh(scrollLogToCursor);
  };
  ruler.addEventListener("pointerdown", scrub);
  ruler.addEventListener("pointermove", scrub);
}

function listenToPointer() {
  listenToChart();
  listenToRuler();
  for (const canvas of [byId("chart"), byId("ruler")]) {
    canvas.addEventListener("wheel", turnWheel, { passive: false });
    canvas.addEventListener("pointerleave", () => (byId("tip").hidden = true));
  }
}
