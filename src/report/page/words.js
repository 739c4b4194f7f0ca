// Numbers, times and reasons, as a designer would say them.

import { COOLDOWN } from "./model.js";
import { NEVER } from "./moments.js";

/** @import { Bar, Entry } from "./model.js" */

/** @type {Map<string, string>} */
const REFUSALS = new Map([
  ["not_granted", "the actor does not have it"],
  ["missing_tags", "the owner lacks the tags that it requires"],
  ["blocked_by_tags", "one of the owner's tags blocks it"],
  ["blocked_by_ability", "a running ability, or an effect, blocks it"],
  ["source_tags", "the source lacks the tags that it requires"],
  ["target_tags", "the target lacks the tags that it requires"],
  ["cooldown", "it is not ready"],
  ["cost", "the owner cannot pay"],
  ["already_running", "it runs one at a time"],
  ["custom", "its can_activate says no"],
  ["network", "this machine may not start it"],
  ["no_target", "it needs a target"],
  ["wrong_target", "it may not be used on that target"],
  ["range", "the target is too far away"],
  ["sight", "the owner cannot see the target"],
  ["missing_caller", "it needs a caller value that was not given"],
  ["bad_magnitude", "one of its magnitudes is not finite"],
  ["bad_duration", "its duration is zero or less, or too long"],
  ["bad_period", "its period is under 1 ms, or too long"],
  ["chance", "its roll failed"],
  ["intercepted", "another effect stopped it"],
  ["immune", "another effect makes the target immune"],
  ["overflow", "its stacks are at their limit"],
  ["weaker", "a stronger one is running"],
]);

/** In the order of gas_verdict. */
export const VERDICTS = [
  "",
  "not reached",
  "its effect is inhibited",
  "its if_source is not met",
  "its if_target is not met",
  "its if_spec is not met",
  "a stronger one is in its group",
  "an override wins",
];

/** @param {number | null} number It is null if it was not finite. @param {number} digits */
export function numberText(number, digits = 7) {
  if (number === null) return "not finite";
  const rounded =
    Math.abs(number) >= 10 ** digits ? Math.round(number) : Number(number.toPrecision(digits));
  return String(rounded).replace("-", "\u2212");
}

/** @param {number} number @param {number} [digits] */
export function signedText(number, digits) {
  return (number < 0 ? "" : "+") + numberText(number, digits);
}

/** @param {number} seconds */
export function timeText(seconds) {
  return `${seconds.toFixed(3)} s`;
}

/** @param {number} count @param {string} noun */
export function countText(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} operation @param {number} value */
export function operationText(operation, value) {
  if (operation === "add" || operation === "add_final") return signedText(value);
  const sign = operation === "override" ? "=" : operation === "divide" ? "\u00f7" : "\u00d7";
  return `${sign} ${numberText(value)}`;
}

/** @param {Entry} entry */
export function isRefusal(entry) {
  return entry.row.mark === "refuse";
}

/**
 * A line for each reason, in the world's own words where it gave any.
 * @param {Entry} entry
 */
function reasonsOf(entry) {
  if (!isRefusal(entry)) return [];
  const given = entry.details.split("\n");
  return entry.reason
    .split(", ")
    .map(
      (reason) =>
        given.find((line) => line.startsWith(`${reason}: `)) ??
        (REFUSALS.has(reason) ? `${reason}: ${REFUSALS.get(reason)}` : reason),
    );
}

/**
 * What was asked of an attribute beyond what it took, or "".
 * @param {number} excess @param {boolean} isPool
 */
export function excessText(excess, isPool) {
  if (!excess) return "";
  if (isPool) return `${numberText(Math.abs(excess), 5)} ${excess < 0 ? "overkill" : "overhealing"}`;
  return `${signedText(excess, 5)} not taken`;
}

/**
 * What an event's own text leaves out.
 * @param {Entry} entry
 */
export function remarksOn(entry) {
  const { execution } = entry;
  if (!execution?.excess) return reasonsOf(entry);
  return [`${signedText(execution.amount, 5)} landed, ${excessText(execution.excess, execution.isPool)}`];
}

/**
 * Gives a test of whether a text has each word of a query, in any order. Words in quotes go together.
 * @param {string} query
 */
export function searchFor(query) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll("\u2212", "-");
  const words = [...plain(query).matchAll(/"([^"]*)"?|\S+/g)].map((found) => found[1] ?? found[0]);
  return (/** @type {string} */ text) => {
    const searched = words.length ? plain(text) : "";
    return words.every((word) => searched.includes(word));
  };
}

/** @param {Bar} bar */
export function barTitle(bar) {
  return bar.track.name + (bar.cooldown ? COOLDOWN : bar.count > 1 ? ` \u00d7${bar.count}` : "");
}

/** @param {Bar} bar */
export function barRemarks(bar) {
  const source = bar.source && !bar.cooldown ? `from ${bar.source.name}` : "";
  return [source, bar.inhibited ? "inhibited" : ""].filter(Boolean).join(", ");
}

/** @param {string} reason */
function endingText(reason) {
  return reason.startsWith("removed") ? "removed" : reason.replace("_", " ");
}

/** @param {Bar} bar */
export function barLines(bar) {
  const length = bar.to.time - bar.from.time;
  let span = `${timeText(bar.from.time)} to ${timeText(bar.to.time)} (${numberText(length, 4)} s)`;
  if (bar.to === NEVER) span = `from ${timeText(bar.from.time)} to the end`;
  if (!length) span = `at ${timeText(bar.from.time)}`;
  const ending = bar.next ? "then renewed or changed" : endingText(bar.ending);
  return [barTitle(bar), span, barRemarks(bar), ending].filter(Boolean);
}
