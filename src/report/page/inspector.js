// One actor at the cursor: its values, why one of them is what it is, and what it holds.

const MOST_LISTED = 200;

/** @param {string} name @param {string} remark @param {string} value @param {string} className */
function tableRow(name, remark, value, className = "") {
  const remarks = remark ? [" ", element("span", "faint", remark)] : [];
  return element(
    "tr",
    className,
    element("td", "", element("span", "", name), ...remarks),
    element("td", "", value),
  );
}

/**
 * Puts a formula, if there is one, under the name in a row.
 * @param {HTMLElement} row @param {string | undefined} formula
 */
function withFormula(row, formula) {
  if (formula) row.firstElementChild?.append(element("div", "formula", formula));
  return row;
}

/** @param {HTMLElement[]} lines */
function table(lines) {
  const more = lines.length - MOST_LISTED;
  const shown =
    more > 0 ? [...lines.slice(0, MOST_LISTED), tableRow("", `and ${more} more`, "")] : lines;
  return element("table", "", ...shown);
}

/** @param {string} heading @param {HTMLElement[]} lines */
function section(heading, lines) {
  return lines.length ? [element("h3", "", heading), table(lines)] : [];
}

/** @param {any[]} step */
function stepRow(step) {
  const [kind, value, verdict, name, operation, source, stacks, group] = step;
  if (kind === "base") return tableRow("Base", "", numberText(value));
  if (kind === "result") return tableRow("Value", "", numberText(value), "result");
  if (kind === "channel") return tableRow("", `channel ${verdict} gives`, numberText(value));
  const className = verdict ? "ignored" : "";
  if (kind !== "modifier") {
    const remark = [model.strings[name], verdict ? "" : "clamps it"].filter(Boolean).join(", ");
    return tableRow(
      kind === "max" ? "At most" : "At least",
      remark,
      numberText(value),
      verdict ? "faint" : "",
    );
  }
  const from = model.lanesById.get(source);
  const remarks = [
    model.strings[operation],
    from ? `from ${from.name}` : "",
    group ? `group ${model.strings[group]}` : "",
    verdict ? `does not count: ${VERDICTS[verdict]}` : "",
  ];
  const title = model.strings[name] + (stacks > 1 ? ` \u00d7${stacks}` : "");
  return tableRow(
    title,
    remarks.filter(Boolean).join(", "),
    operationText(model.strings[operation], value),
    className,
  );
}

/** @param {any[]} step */
function formulaOf(step) {
  return model.strings[step[step[0] === "modifier" ? 8 : 4]];
}

/**
 * Values are explained after each step, so one that changed in mid-step has the next explanation,
 * unless it changed again before then.
 * @param {Track} track @param {number} value
 */
function explanationOf(track, value) {
  const count = countReached(track.explanations, view.cursor);
  const near = track.explanations.slice(Math.max(count - 1, 0), count + 1);
  const exact = near.find(({ steps }) => steps[steps.length - 1][1] === value);
  return { explanation: exact || near[near.length - 1], exact: Boolean(exact) };
}

/** @param {Track} track */
function explanationCard(track) {
  const point = pointAt(track, view.cursor);
  const { explanation, exact } = explanationOf(track, point ? point.value : NaN);
  if (!point || !explanation) return [];
  const channels = explanation.steps.filter((step) => step[0] === "channel").length;
  const steps = explanation.steps.filter((step) => step[0] !== "channel" || channels > 1);
  const rows = steps.map((step) => withFormula(stepRow(step), formulaOf(step)));
  const card = element("div", "card", table(rows));
  card.id = "explanation";
  if (!exact) {
    const nearest = `This is the nearest that was explained, at ${timeText(explanation.time)}.`;
    card.prepend(element("p", "bad", `That value came and went within one step. ${nearest}`));
  }
  const last = point.entry
    ? [element("p", "faint", `Last changed at ${timeText(point.time)}`)]
    : [];
  card.append(...last);
  const name = element("span", "name", track.name);
  return [element("h3", "", "Why ", name, ` is ${numberText(point.value)}`), card];
}

/**
 * What each effect has done to the base so far, largest first, with its latest formula.
 * @param {Track} track
 */
function executionRows(track) {
  /** @type {Map<string, {total: number, count: number, formula: string}>} */
  const byEffect = new Map();
  for (let i = countReached(track.executions, view.cursor); i--;) {
    const { effect, amount, formula } = track.executions[i];
    const sum = byEffect.get(effect) || { total: 0, count: 0, formula };
    sum.total += amount;
    if (!sum.count++) byEffect.set(effect, sum);
  }
  return [...byEffect]
    .sort((a, b) => Math.abs(b[1].total) - Math.abs(a[1].total))
    .map(([effect, { total, count, formula }]) =>
      withFormula(
        tableRow(effect, countText(count, "time"), signedText(total)),
        formula && count > 1 ? `last: ${formula}` : formula,
      ),
    );
}

/** @param {Track} track */
function attributeRow(track) {
  const point = pointAt(track, view.cursor);
  const className = track.name === view.attribute ? "chosen" : hasRow(track) ? "" : "faint";
  const row = tableRow(track.name, "", point ? numberText(point.value) : "", className);
  const choose = () => {
    view.attribute = track.name;
    refresh(drawInspector, drawChart);
  };
  row.tabIndex = 0;
  row.addEventListener("click", choose);
  row.addEventListener("keydown", (event) => event.key === "Enter" && choose());
  return row;
}

/** @param {Track[]} tracks @param {TrackKind} kind */
function heldRows(tracks, kind) {
  return tracks
    .filter((track) => track.kind === kind)
    .flatMap((track) => barsAt(track, view.cursor))
    .slice(0, 10 * MOST_LISTED)
    .map((bar) => {
      const until = bar.finish === NEVER ? "" : `until ${timeText(bar.finish.time)}`;
      return tableRow(barTitle(bar), barRemarks(bar), until);
    });
}

/** @param {Entry} entry */
function entryCard(entry) {
  const reasons = reasonsOf(entry).map((reason) => element("p", "", reason));
  const card = element(
    "div",
    "card",
    element("p", reasons.length ? "bad" : "", entry.text),
    ...reasons,
  );
  if (entry.row.mark === "execute" && entry.details)
    card.append(element("p", "formula", entry.details));
  card.id = "event";
  return card;
}

/** @param {Lane} lane */
function laneDetails(lane) {
  if (lane.gone && isReached(lane.gone, view.cursor))
    return [element("h3", "", "Destroyed"), element("p", "", `at ${timeText(lane.gone.time)}`)];
  const tracks = sortedTracks(lane);
  const attributes = tracks.filter((track) => track.kind === "attribute");
  const chosen = attributes.find((track) => track.name === view.attribute);
  return [
    ...section("Attributes", attributes.map(attributeRow)),
    ...(chosen ? explanationCard(chosen) : []),
    ...section("Changes to its base so far", chosen ? executionRows(chosen) : []),
    ...section("Abilities", heldRows(tracks, "ability")),
    ...section("Effects", heldRows(tracks, "effect")),
    ...section("Tags", heldRows(tracks, "tag")),
  ];
}

function drawInspector() {
  const { lane, cursor, entry } = view;
  byId("inspector").replaceChildren(
    element("h2", "", lane ? lane.name : "No actor"),
    element("p", "faint", `at ${timeText(cursor.time)}, after ${countText(cursor.order, "event")}`),
    ...(entry ? [entryCard(entry)] : []),
    ...(lane ? laneDetails(lane) : []),
  );
}
