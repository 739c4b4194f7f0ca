// Why an attribute has its value.

import { element, table, tableRow, withFormula } from "./parts.js";
import { VERDICTS, numberText, operationText } from "./words.js";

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

/** @param {Step} step */
function modifierRow({ value, verdict, effect = "", operation = "add", source, stacks = 1, group }) {
  const remarks = [
    operation,
    source ? `from ${source}` : "",
    group ? `group ${group}` : "",
    verdict ? `does not count: ${VERDICTS[verdict]}` : "",
  ];
  return tableRow(
    effect + (stacks > 1 ? ` \u00d7${stacks}` : ""),
    remarks.filter(Boolean).join(", "),
    operationText(operation, value),
    verdict ? "ignored" : "",
  );
}

/** @param {Step} step */
function stepRow(step) {
  const { kind, verdict } = step;
  const value = numberText(step.value);
  if (kind === "base") return tableRow("Base", "", value);
  if (kind === "result") return tableRow("Value", "", value, "result");
  if (kind === "channel") return tableRow("", `channel ${step.channel} gives`, value);
  if (kind === "modifier") return modifierRow(step);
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
  const shown = steps.filter((step) => step.kind !== "channel" || channels > 1);
  const rows = shown.map((step) => withFormula(stepRow(step), step.formula));
  return [
    element("h3", "", "Why ", element("span", "name", name), ` is ${numberText(value)}`),
    element("div", { id: "explanation", class: "card" }, table(rows)),
  ];
}
