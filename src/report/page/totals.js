// What has been done to an attribute's base so far, summed by effect and by source.

import { countReached } from "./moments.js";
import { section, tableRow, withFormula } from "./parts.js";
import { countText, excessText, signedText } from "./words.js";

/** @import { Execution, Lane, Track } from "./model.js" */
/** @import { Moment } from "./moments.js" */

/**
 * `below` and `above` are what was asked for past the attribute's bounds.
 * @typedef {{amount: number, count: number, below: number, above: number, last: Execution}} Total
 */

/**
 * @template Key
 * @param {Map<Key, Total>} totals @param {Key} key @param {Execution} execution
 */
function addTo(totals, key, execution) {
  let total = totals.get(key);
  if (!total) totals.set(key, (total = { amount: 0, count: 0, below: 0, above: 0, last: execution }));
  total.amount += execution.amount;
  total.count++;
  total[execution.excess < 0 ? "below" : "above"] += execution.excess;
  total.last = execution;
}

/** @param {string} name @param {Total} total @param {boolean} isPool */
function totalRow(name, { amount, count, below, above }, isPool) {
  const remarks = [countText(count, "time"), excessText(below, isPool), excessText(above, isPool)];
  return tableRow(name, remarks.filter(Boolean).join(", "), signedText(amount));
}

/** @param {Total[]} totals */
function largestFirst(totals) {
  return totals.sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount));
}

/**
 * A source's losses and gains are kept apart, so that its healing does not hide its damage.
 * @param {Track} track @param {Moment} cursor
 */
export function totalsOf(track, cursor) {
  /** @type {Map<string, Total>} */
  const byEffect = new Map();
  /** @type {Map<Lane | undefined, Total>[]} */
  const [losses, gains] = [new Map(), new Map()];
  let isPool = false;
  for (const execution of track.executions.slice(0, countReached(track.executions, cursor))) {
    addTo(byEffect, execution.effect, execution);
    addTo(execution.amount + execution.excess < 0 ? losses : gains, execution.source, execution);
    isPool ||= execution.isPool;
  }
  const effects = largestFirst([...byEffect.values()]).map((total) => {
    const { effect, formula } = total.last;
    const row = totalRow(effect || "No effect", total, isPool);
    return withFormula(row, formula && total.count > 1 ? `last: ${formula}` : formula);
  });
  const sources = largestFirst([...losses.values(), ...gains.values()]).map((total) =>
    totalRow(total.last.source?.name ?? "No source", total, isPool),
  );
  return [...section("Changes to its base so far", effects), ...section("By source", sources)];
}
