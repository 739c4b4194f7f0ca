// Starting the page.

const bodies = model.lanes.filter((lane) => !lane.bodiless);

function showHeader() {
  const title = data.strings[data.title] || "Fight report";
  const last = model.notes[model.notes.length - 1];
  document.title = byId("title").textContent = title;
  byId("summary").textContent = [
    `${numberText(model.end.time - model.start.time, 5)} s`,
    countText(bodies.length, "actor"),
    countText(model.entries.length, "event"),
  ].join(" \u00b7 ");
  byId("cut").hidden = !data.cut;
  byId("cut").textContent = `Cut short: ${data.cut}`;
  if (!last) return;
  byId("outcome").hidden = false;
  byId("outcome").textContent = last.text;
  byId("outcome").addEventListener("click", () => {
    selectEntry(last);
    refresh(scrollLogToCursor);
  });
}

/** @param {number} factor */
function zoomAtCursor(factor) {
  const place = view.cursor[view.axis];
  zoom(factor, place >= view.from && place <= view.to ? place : (view.from + view.to) / 2);
}

/** @type {Map<string, () => void>} */
const KEYS = new Map([
  ["ArrowLeft", () => stepThroughLog(false)],
  ["ArrowRight", () => stepThroughLog(true)],
  ["+", () => zoomAtCursor(2)],
  ["=", () => zoomAtCursor(2)],
  ["-", () => zoomAtCursor(0.5)],
  ["0", () => setAxis(view.axis)],
]);

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const action = KEYS.get(event.key);
  const typing = event.target instanceof HTMLInputElement && event.target.type === "search";
  if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function listenToControls() {
  byId("by-time").addEventListener("click", () => setAxis("time"));
  byId("by-order").addEventListener("click", () => setAxis("order"));
  byId("zoom-in").addEventListener("click", () => zoomAtCursor(2));
  byId("zoom-out").addEventListener("click", () => zoomAtCursor(0.5));
  byId("zoom-fit").addEventListener("click", () => setAxis(view.axis));
  byId("row-filter").addEventListener("input", layOutRows);
  byId("lanes").addEventListener("scroll", () => refresh(drawChart));
  addEventListener("keydown", pressKey);
  const resizes = new ResizeObserver(() => refresh(drawChart, drawLog));
  resizes.observe(byId("lanes"));
  resizes.observe(byId("log-list"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    readColours();
    refresh(drawChart, drawMap);
  });
}

/** The attribute that changed most often is the likeliest to be wanted. */
function chooseFirstAttribute() {
  let most = 0;
  for (const lane of model.lanes) {
    for (const track of lane.tracks.values()) {
      if (track.points.length <= most) continue;
      most = track.points.length;
      view.lane = lane;
      view.attribute = track.name;
    }
  }
}

view.lane = bodies[0] ?? model.lanes[0];
chooseFirstAttribute();
for (const lane of bodies) lane.folded = bodies.length > MOST_UNFOLDED && lane !== view.lane;
readColours();
showHeader();
layOutRows();
revealLane();
startLog();
startMap();
listenToControls();
listenToPointer();
// Where only named clocks moved, everything happened at one time.
setAxis(model.end.time > model.start.time ? "time" : "order");
refresh(drawInspector);
drawPending();
