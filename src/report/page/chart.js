// The ruler, and the rows that are in view.

const RULER_HEIGHT = 30;

/**
 * Sizes a canvas for the screen, which clears it.
 * @param {string} id @param {number} height
 */
function penFor(id, height, width = view.width) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  return pen;
}

/**
 * The next of 1, 2, 5, 10 and so on.
 * @param {number} rough
 */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => power * factor >= rough) ?? 10);
}

/** Round places, about 90 pixels apart. */
function ticks() {
  const round = roundStep(((view.to - view.from) * 90) / plotWidth());
  const step = view.axis === "order" ? Math.max(round, 1) : round;
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const first = Math.ceil(view.from / step);
  const count = Math.floor(Math.min(view.to, model.end[view.axis]) / step) - first + 1;
  return Array.from({ length: Math.max(count, 0) }, (_, index) => {
    const place = (first + index) * step;
    return {
      x: Math.round(pixelOf({ time: place, order: place })),
      label: view.axis === "time" ? `${place.toFixed(decimals)} s` : `#${place}`,
    };
  });
}

/** @param {Pen} pen */
function drawCursorLabel(pen) {
  const x = pixelOf(view.cursor);
  if (x < LABEL_WIDTH || x > view.width) return;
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

function drawRuler() {
  const pen = penFor("ruler", RULER_HEIGHT);
  const start = model.start[view.axis];
  const scale = plotWidth() / (model.end[view.axis] - start || 1);
  const shown = (view.to - view.from) * scale;
  pen.fillStyle = colours.faint;
  if (shown < plotWidth() - 1)
    pen.fillRect(LABEL_WIDTH + MARGIN + (view.from - start) * scale, 0, Math.max(shown, 4), 3);
  pen.textAlign = "center";
  setFont(pen, 11);
  for (const { x, label } of ticks()) {
    const half = pen.measureText(label).width / 2;
    const isCovered = Math.abs(x - pixelOf(view.cursor)) < half + 40;
    if (!isCovered) pen.fillText(label, Math.min(x, view.width - half), 14);
    pen.fillRect(x, RULER_HEIGHT - 5, 1, 5);
  }
  pen.fillStyle = colours.line;
  pen.fillRect(0, RULER_HEIGHT - 1, view.width, 1);
  pen.fillStyle = colours.attribute;
  eachInView(model.notes, 4, (x) => {
    pen.fill(new Path2D(`M${x - 4.5} ${RULER_HEIGHT - 8}h10l-5 8z`));
  });
  drawCursorLabel(pen);
}

/** @param {Pen} pen @param {Row} row @param {number} top */
function drawHeading(pen, { lane, height }, top) {
  const middle = top + height / 2;
  pen.fillStyle = colours.faint;
  pen.fill(new Path2D(lane.folded ? `M14 ${middle - 4}v8l6-4z` : `M12 ${middle - 3}h8l-4 6z`));
  pen.fillStyle = colours.ink;
  setFont(pen, 13, true);
  pen.fillText(fitText(pen, lane.name, LABEL_WIDTH - 36), 28, middle);
  if (!lane.folded) return;
  const tracks = [...lane.tracks.values()];
  for (const track of tracks) if (track.kind === "ability") drawBars(pen, track, middle - 6, true);
  for (const track of tracks) drawRefusals(pen, track, middle);
}

/** @param {Pen} pen @param {Row} row @param {Track} track @param {number} top */
function drawTrack(pen, row, track, top) {
  const middle = top + row.height / 2;
  const point = pointAt(track, view.cursor);
  const value = point ? numberText(point.value, 5) : "";
  setFont(pen, 12, true);
  const valueWidth = pen.measureText(value).width;
  pen.fillStyle = colours.ink;
  pen.fillText(value, LABEL_WIDTH - 8 - valueWidth, middle);
  setFont(pen, 12);
  pen.fillText(fitText(pen, track.name, LABEL_WIDTH - 44 - valueWidth), 28, middle);
  pen.fillStyle = colours[track.kind];
  pen.fillRect(15, top + 4, 3, row.height - 8);
  if (track.kind === "attribute") drawPlot(pen, track, row, top);
  else drawBars(pen, track, top + 3, false);
  drawRefusals(pen, track, top + 3 + LEVEL_HEIGHT / 2);
}

/**
 * It goes under what is drawn already.
 * @param {Pen} pen @param {Row[]} shown @param {number} scroll
 */
function drawBackground(pen, shown, scroll) {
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
    if (chosen || !track) pen.fillRect(0, top - scroll, track ? LABEL_WIDTH : view.width, height);
  }
  pen.fillStyle = colours.line;
  for (const { x } of ticks()) pen.fillRect(x, 0, 1, bottom);
  pen.globalCompositeOperation = "source-over";
  pen.fillStyle = colours.cursor;
  if (pixelOf(view.cursor) >= LABEL_WIDTH)
    pen.fillRect(Math.round(pixelOf(view.cursor)), 0, 1, bottom);
}

function drawChart() {
  const { clientWidth, clientHeight, scrollTop } = byId("lanes");
  view.width = clientWidth;
  drawRuler();
  const pen = penFor("chart", clientHeight);
  const shown = rows.slice(rowIndexAt(scrollTop), rowIndexAt(scrollTop + clientHeight) + 1);
  for (const row of shown) {
    if (row.track) drawTrack(pen, row, row.track, row.top - scrollTop);
    else drawHeading(pen, row, row.top - scrollTop);
  }
  drawBackground(pen, shown, scrollTop);
  pen.fillStyle = colours.faint;
  setFont(pen, 13);
  if (!rows.length)
    pen.fillText(model.lanes.length ? "No row has that name." : "There were no actors.", 28, 24);
}
