// The log. Only the lines in view exist.

const LINE_HEIGHT = 22;
/** Browsers limit an element's height, so a longer log scrolls faster. */
const MOST_LOG_HEIGHT = 8e6;

/** @type {{name: string, passes: (entry: Entry) => boolean}[]} */
const LOG_TABS = [
  {
    name: "Main",
    passes: (entry) =>
      entry.reason === "cancelled" || !(entry.row.minor || entry.text.includes(COOLDOWN)),
  },
  { name: "Everything", passes: () => true },
  { name: "Refusals", passes: isRefusal },
  { name: "Notes", passes: (entry) => entry.kind === "note" },
];

let logTab = 0;
/** @type {Entry[]} */
let logEntries = [];

/**
 * The main log hides an event's bookkeeping, so its line stands for that too.
 * @param {Entry} entry
 */
function withConsequences(entry) {
  const isHidden = (/** @type {Entry | undefined} */ next) =>
    next?.time === entry.time && !LOG_TABS[0].passes(next);
  let last = entry;
  while (logTab === 0 && isHidden(model.entries[last.order])) last = model.entries[last.order];
  return last;
}

function isLogOfOneLane() {
  return /** @type {HTMLInputElement} */ (byId("log-own")).checked;
}

function filterLog() {
  const words = /** @type {HTMLInputElement} */ (byId("log-search")).value.trim().toLowerCase();
  const lane = isLogOfOneLane() ? view.lane : undefined;
  logEntries = model.entries.filter(
    (entry) =>
      (!lane || entry.lane === lane || entry.source === lane) &&
      LOG_TABS[logTab].passes(entry) &&
      (!words || entry.text.toLowerCase().includes(words)),
  );
  [...byId("log-tabs").children].forEach((tab, index) =>
    tab.setAttribute("aria-pressed", String(index === logTab)),
  );
  byId("log-count").textContent = countText(logEntries.length, "line");
  byId("log-room").style.height = `${Math.min(logEntries.length * LINE_HEIGHT, MOST_LOG_HEIGHT)}px`;
  refresh(scrollLogToCursor);
}

function filterLogByLane() {
  if (isLogOfOneLane()) filterLog();
}

/** How many lines fit, and the pixels of scrolling that move them on by one. */
function logGeometry() {
  const { clientHeight, scrollHeight } = byId("log-list");
  const fitting = Math.max(Math.floor(clientHeight / LINE_HEIGHT), 1);
  const hidden = Math.max(logEntries.length - fitting, 1);
  return { fitting, pitch: (scrollHeight - clientHeight) / hidden || 1 };
}

function scrollLogToCursor() {
  const { fitting, pitch } = logGeometry();
  byId("log-list").scrollTop =
    (countReached(logEntries, view.cursor) - Math.ceil(fitting / 2)) * pitch;
  drawLog();
}

/** @param {HTMLElement} line @param {Entry} entry @param {boolean} chosen */
function fillLine(line, entry, chosen) {
  const reasons = reasonsOf(entry).join("; ");
  line.classList.toggle("chosen", chosen);
  line.classList.toggle("note", entry.kind === "note");
  line.replaceChildren(
    element("span", "when", timeText(entry.time)),
    element("span", reasons ? "bad" : "", entry.text),
    element("span", "faint", reasons),
  );
  line.onclick = () => selectEntry(entry);
}

/** Lines are reused, because one that is replaced between a press and a release gets no click. */
function drawLog() {
  const { fitting, pitch } = logGeometry();
  const { scrollTop, clientHeight } = byId("log-list");
  const first = Math.round(scrollTop / pitch);
  const latest = logEntries[countReached(logEntries, view.cursor) - 1];
  const shown = logEntries.slice(first, first + fitting + 1);
  const lines = byId("log-lines");
  lines.style.maxHeight = `${clientHeight}px`;
  while (lines.children.length > shown.length) lines.lastElementChild?.remove();
  while (lines.children.length < shown.length) lines.append(element("div", "line"));
  shown.forEach((entry, index) =>
    fillLine(/** @type {HTMLElement} */ (lines.children[index]), entry, entry === latest),
  );
}

/**
 * Moves the cursor to the next line of the log, or the one before.
 * @param {boolean} forward
 */
function stepThroughLog(forward) {
  const reached = countReached(logEntries, view.cursor);
  const onLine = logEntries[reached - 1] === view.entry;
  const entry = logEntries[forward ? reached : reached - (onLine ? 2 : 1)];
  if (!entry) return;
  selectEntry(entry);
  refresh(scrollLogToCursor);
}

function startLog() {
  const refusals = model.entries.filter(isRefusal).length;
  LOG_TABS.forEach(({ name }, index) => {
    const count = name === "Refusals" ? refusals : name === "Notes" ? model.notes.length : 0;
    const tab = element("button", "", count ? `${name} (${count.toLocaleString("en")})` : name);
    tab.addEventListener("click", () => {
      logTab = index;
      filterLog();
    });
    byId("log-tabs").append(tab);
  });
  byId("log-own").addEventListener("change", filterLog);
  byId("log-search").addEventListener("input", filterLog);
  byId("log-list").addEventListener("scroll", () => refresh(drawLog));
  filterLog();
}
