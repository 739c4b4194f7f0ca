// Why an attribute has its value.

import { element, table, tableRow, withFormula } from "./parts.js";
import { VERDICTS, numberText, operationText, signedText } from "./words.js";

/**
 * @typedef {object} Step A gas_reason, with names for its handles.
 * @property {"base" | "modifier" | "channel" | "max" | "min" | "result"} kind
 * @property {number} value
 * @property {number} [verdict] A gas_verdict.
 * @property {string} [effect]
 * @property {string} [operation]
 * @property {string} [source]
 * @property {number} [stacks]
 * @property {string} [group]
 * @property {string} [bound] The attribute that is the bound, if one is.
 * @property {number} [channel]
 * @property {string} [formula] With its inputs filled in.
 */

/** In the order that a channel takes them. */
const OPERATIONS = ["add", "multiply", "divide", "compound", "add_final", "override"];
const LEAST_DIVISOR = 1e-9;

/** 4 is +300%. @param {number} factor */
function shareText(factor) {
  return `${signedText(Number((factor - 1).toFixed(12)) * 100)}%`;
}

/** @param {Step} step @param {boolean} [isShare] It is one part of a sum, which has its own row. */
function modifierRow(step, isShare) {
  const { value, verdict, effect = "", operation = "add", source, stacks = 1, group } = step;
  const remarks = [
    operation,
    source ? `from ${source}` : "",
    group ? `group ${group}` : "",
    verdict ? `does not count: ${VERDICTS[verdict]}` : "",
  ];
  const row = tableRow(
    effect + (stacks > 1 ? ` \u00d7${stacks}` : ""),
    remarks.filter(Boolean).join(", "),
    isShare ? shareText(value) : operationText(operation, value),
    verdict ? "ignored" : isShare ? "share" : "",
  );
  return withFormula(row, step.formula);
}

/**
 * The modifiers of one operation in one channel. Multipliers add up, and so do divisors, so several
 * are shown as shares of one factor.
 * @param {string} operation @param {Step[]} steps
 */
function operationRows(operation, steps) {
  const counted = steps.filter((step) => !step.verdict);
  const sum = counted.reduce((sofar, step) => sofar + (step.value - 1), 1);
  const isDivisor = operation === "divide";
  const factor = isDivisor ? (sum > LEAST_DIVISOR ? sum : 1) : Math.max(sum, 0);
  const isSummed = (isDivisor || operation === "multiply") && (counted.length > 1 || factor !== sum);
  const rows = steps.map((step) => modifierRow(step, isSummed));
  if (!isSummed) return rows;
  const floor = factor === sum ? "" : isDivisor ? ", which counts as 100%" : ", which stops at 0";
  const remark = `100% ${shareText(sum).replace(/^./, "$& ")}${floor}`;
  const total = operationText(operation, Number(factor.toFixed(12)));
  return [...rows, tableRow(isDivisor ? "Divisors add up" : "Multipliers add up", remark, total)];
}

/** Read from the top, they give the channel's result. @param {Step[]} modifiers */
function channelRows(modifiers) {
  return OPERATIONS.flatMap((operation) =>
    operationRows(operation, modifiers.filter((step) => (step.operation ?? "add") === operation)),
  );
}

/** @param {Step} step */
function stepRow(step) {
  const { kind, verdict } = step;
  const value = numberText(step.value);
  if (kind === "base") return tableRow("Base", "", value);
  if (kind === "result") return tableRow("Value", "", value, "result");
  if (kind === "channel") return tableRow("", `channel ${step.channel} gives`, value, "subtotal");
  const remark = [step.bound, verdict ? "" : "clamps it"].filter(Boolean).join(", ");
  return tableRow(kind === "max" ? "At most" : "At least", remark, value, verdict ? "faint" : "");
}

/**
 * A heading, and a card of the steps.
 * @param {string} name @param {Step[]} steps
 * @param {number} [value] Where it is not the last step's.
 */
export function explanationOf(name, steps, value = steps.at(-1)?.value ?? NaN) {
  const channels = steps.filter((step) => step.kind === "channel").length;
  /** @type {Step[]} */
  const modifiers = [];
  const rows = steps.flatMap((step) => {
    if (step.kind === "modifier") {
      modifiers.push(step);
      return [];
    }
    const before = channelRows(modifiers.splice(0));
    if (step.kind === "channel" && channels === 1) return before;
    return [...before, withFormula(stepRow(step), step.formula)];
  });
  return [
    element("h3", "", "Why ", element("span", "name", name), ` is ${numberText(value)}`),
    element("div", { id: "explanation", class: "card" }, table(rows)),
  ];
}
