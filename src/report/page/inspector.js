// The chosen event, and the selected actor at the cursor.

import { ActorCard } from "./card.js";
import { explanationOf } from "./explanation.js";
import { actorOf, barsAt, hasRow, pointAt, sortedTracks } from "./model.js";
import { NEVER, countReached, isReached } from "./moments.js";
import { button, element, refresh } from "./parts.js";
import { totalsOf } from "./totals.js";
import { barRemarks, barTitle, countText, isRefusal, remarksOn, timeText } from "./words.js";

/** @import { ActorFacts } from "./card.js" */
/** @import { Step } from "./explanation.js" */
/** @import { Entry, Fields, Lane, Model, Track, TrackKind } from "./model.js" */
/** @import { Moment } from "./moments.js" */
/** @import { Viewpoint } from "./viewpoint.js" */

/** @typedef {{label: string, follow: () => void}} Link A button on an event's card. */

/** @param {Model} model @param {Fields} fields @returns {Step} */
function readStep({ strings, lanesById }, [kind, value, verdict, name, ...rest]) {
  if (kind === "channel") return { kind, value, channel: verdict };
  if (kind !== "modifier") return { kind, value, verdict, bound: strings[name], formula: strings[rest[0]] };
  const [operation, source, stacks, group, formula] = rest;
  return {
    kind,
    value,
    verdict,
    stacks,
    effect: strings[name],
    operation: strings[operation],
    source: lanesById.get(source)?.name,
    group: strings[group],
    formula: strings[formula],
  };
}

/**
 * Values are explained after each step, so one that changed in mid-step has the next explanation,
 * unless it changed again before then.
 * @param {Viewpoint} view @param {Track} track
 */
function explainAtCursor({ model, cursor }, track) {
  const point = pointAt(track, cursor);
  const count = countReached(track.explanations, cursor);
  const near = track.explanations.slice(Math.max(count - 1, 0), count + 1);
  const exact = near.find(({ steps }) => steps[steps.length - 1][1] === point?.value);
  const explanation = exact ?? near.at(-1);
  if (!point || !explanation) return [];
  const steps = explanation.steps.map((step) => readStep(model, step));
  const [heading, card] = explanationOf(track.name, steps, point.value);
  if (!exact) {
    const nearest = `This is the nearest that was explained, at ${timeText(explanation.time)}.`;
    card.prepend(element("p", "bad", `That value came and went within one step. ${nearest}`));
  }
  if (point.entry) card.append(element("p", "faint", `Last changed at ${timeText(point.time)}`));
  return [heading, card];
}

/** @param {Track[]} tracks @param {TrackKind} kind @param {Moment} cursor */
function heldAt(tracks, kind, cursor) {
  return tracks
    .filter((track) => track.kind === kind)
    .flatMap((track) => barsAt(track, cursor))
    .map((bar) => ({
      name: barTitle(bar),
      remark: barRemarks(bar),
      end: bar.finish === NEVER ? "" : `until ${timeText(bar.finish.time)}`,
    }));
}

/** @param {Viewpoint} view @param {Lane | undefined} lane @returns {ActorFacts} */
function factsOf(view, lane) {
  const { cursor, attribute: chosen } = view;
  const absent = (/** @type {string} */ heading, /** @type {Moment} */ { time }) => {
    const why = [element("h3", "", heading), element("p", "", `at ${timeText(time)}`)];
    return { attributes: [], chosen, why, held: {} };
  };
  if (lane?.gone && isReached(lane.gone, cursor)) return absent("Destroyed", lane.gone);
  if (lane?.arrived && !isReached(lane.arrived, cursor)) return absent("Appears later", lane.arrived);
  const tracks = lane ? sortedTracks(lane) : [];
  const track = lane?.tracks.get(`attribute ${chosen}`);
  return {
    attributes: tracks.flatMap((each) => {
      const point = pointAt(each, cursor);
      return point ? { name: each.name, value: point.value, isDull: !hasRow(each) } : [];
    }),
    chosen,
    why: track ? [...explainAtCursor(view, track), ...totalsOf(track, cursor)] : [],
    held: {
      Abilities: heldAt(tracks, "ability", cursor),
      Effects: heldAt(tracks, "effect", cursor),
      Tags: heldAt(tracks, "tag", cursor),
    },
  };
}

/** @param {Entry} entry @param {Link | undefined} link */
function entryCard(entry, link) {
  const card = element(
    "div",
    { id: "event", class: "card" },
    element("p", isRefusal(entry) ? "bad" : "", entry.text),
    ...remarksOn(entry).map((remark) => element("p", "", remark)),
  );
  if (entry.execution?.formula) card.append(element("p", "formula", entry.execution.formula));
  if (link) card.append(element("p", "", button(link.label, {}, link.follow)));
  return card;
}

export class Inspector {
  #head = element("div", { "aria-live": "polite" });
  #card;
  #linkOf;

  /** @param {Viewpoint} view @param {(entry: Entry) => Link | undefined} [linkOf] */
  constructor(view, linkOf) {
    this.view = view;
    this.#linkOf = linkOf;
    this.#card = new ActorCard((name) => view.chooseAttribute(name));
    this.element = element(
      "section",
      { id: "inspector", "aria-label": "Inspector" },
      this.#head,
      this.#card.element,
    );
    view.listen(["model", "cursor", "lane", "attribute"], () => refresh(this));
    refresh(this);
  }

  /** An event that is about no actor, such as a fight's outcome, goes above the actor's name. */
  draw() {
    const { lane, cursor, entry } = this.view;
    const cards = entry ? [entryCard(entry, this.#linkOf?.(entry))] : [];
    const heading = [
      element("h2", "", lane ? lane.name : "No actor"),
      element("p", "faint", `at ${timeText(cursor.time)}, after ${countText(cursor.order, "event")}`),
    ];
    this.#head.replaceChildren(...(actorOf(entry) ? [...heading, ...cards] : [...cards, ...heading]));
    this.#card.show(factsOf(this.view, lane));
  }
}
