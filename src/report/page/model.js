// The report's records, turned into lanes of bars and plots.
//
// A record is a list that starts with its kind. A name or a text in it is a place in `strings`.
//   time   seconds                  The records that follow are at this time.
//   actor  id, name
//   event  kind, actor, source, text, subject, serial, old value, value, effect, reason, details
//   wire   graph, from, output, to, input    Of the event before it, which is a signal.
//   excess amount, is a pool        Of the event before it: what was asked for, and did not land.
//   next                            The events that follow are not caused by those before.
//   note   text, actor?
//   holds  actor, [ability | effect | tag, name, serial, count, source, inhibited]...
//   value  actor, attribute, [base | result, value] | [channel, value, channel]
//              | [max | min, value, verdict, attribute, formula?]
//              | [modifier, value, verdict, effect, operation, source, stacks, group, formula?]...
// A formula has its inputs filled in. The details of an execution are its formula. ground.js has
// the records of the map.

import { Ground } from "./ground.js";
import { NEVER, countReached, countWhile, isReached } from "./moments.js";

/** @import { Moment } from "./moments.js" */

/**
 * @typedef {{track?: TrackKind, mark?: string, minor?: boolean}} Kind A notice's row, in part.
 * @typedef {{title: number, cut: string, end: number, kinds: Record<string, Kind>,
 *     up: string, lacks_signals: boolean, teams: number[][], strings: string[],
 *     records: Fields[]}} Data
 * @typedef {any[]} Fields A record, or a part of one. Its kind says what each field is.
 * @typedef {{graph: string, from: string, output: string, to: string, input: string}} Wire
 * @typedef {Moment & {amount: number, excess: number, isPool: boolean, effect: string,
 *     formula: string, source?: Lane}} Execution `amount` is what has landed.
 * @typedef {Moment & {kind: string, row: Kind, lane?: Lane, source?: Lane, text: string,
 *     reason: string, details: string, attribute: string, isUncaused: boolean, wire?: Wire,
 *     execution?: Execution}} Entry
 * @typedef {"attribute" | "ability" | "effect" | "tag"} TrackKind
 *
 * @typedef {object} Bar A stretch in which one run, instance or tag did not change.
 * @property {Track} track
 * @property {Moment} from
 * @property {Moment} to
 * @property {number} count
 * @property {number} level Its place among the track's bars that overlap.
 * @property {boolean} cooldown
 * @property {boolean} inhibited
 * @property {Lane | undefined} source
 * @property {string} ending
 * @property {Bar | undefined} next The same thing after a change.
 * @property {Moment} finish When the last of those ends.
 * @property {Moment} reach The latest end of it and of the bars before it.
 *
 * @typedef {object} Track
 * @property {TrackKind} kind
 * @property {string} name
 * @property {Bar[]} bars
 * @property {Entry[]} refusals
 * @property {number[]} crowd How many bars are open at each level.
 * @property {(Moment & {value: number, entry?: Entry})[]} points
 * @property {(Moment & {steps: Fields[]})[]} explanations
 * @property {Execution[]} executions
 * @property {number} least
 * @property {number} most
 *
 * @typedef {object} Lane
 * @property {string} name
 * @property {Map<string, Track>} tracks
 * @property {Map<string, Bar>} open
 * @property {boolean} folded
 * @property {Moment} [born] Its first event.
 * @property {Moment} [arrived] Its making, unless that was before the report began.
 * @property {Moment} [listed] The end of the step in which it was first seen.
 * @property {Moment} [gone]
 * @property {boolean} [bodiless]
 */

export const MOST_LEVELS = 4;
export const COOLDOWN = " (cooldown)";

/** @param {Track} track @param {Moment} cursor */
export function barsAt(track, cursor) {
  const first = countWhile(track.bars, (bar) => isReached(bar.reach, cursor));
  const end = countWhile(track.bars, (bar) => isReached(bar.from, cursor));
  return track.bars.slice(first, end).filter((bar) => !isReached(bar.to, cursor));
}

/** @param {Track} track @param {Moment} cursor */
export function pointAt(track, cursor) {
  const count = countReached(track.points, cursor);
  return count ? track.points[count - 1] : undefined;
}

/**
 * Whom an event is about. One of the level's, such as a touch or a signal, is about its instigator.
 * @param {Entry | undefined} entry
 */
export function actorOf(entry) {
  return entry?.lane ?? entry?.source;
}

/** @type {TrackKind[]} */
const TRACK_ORDER = ["attribute", "ability", "effect", "tag"];

/** @param {Lane} lane */
export function sortedTracks(lane) {
  return [...lane.tracks.values()].sort(
    (a, b) =>
      TRACK_ORDER.indexOf(a.kind) - TRACK_ORDER.indexOf(b.kind) || (a.name < b.name ? -1 : 1),
  );
}

/**
 * An attribute that never changes is left to the inspector.
 * @param {Track} track
 */
export function hasRow(track) {
  return track.kind !== "attribute" || track.least < track.most;
}

/** @param {Lane} lane @param {TrackKind} kind @param {string} name */
function trackOf(lane, kind, name) {
  const key = `${kind} ${name}`;
  let track = lane.tracks.get(key);
  if (!track) {
    track = {
      kind,
      name,
      bars: [],
      refusals: [],
      crowd: [],
      points: [],
      explanations: [],
      executions: [],
      least: Infinity,
      most: -Infinity,
    };
    lane.tracks.set(key, track);
  }
  return track;
}

/** @param {TrackKind} kind @param {string} name @param {number} serial */
function barKey(kind, name, serial) {
  return `${kind} ${kind === "tag" ? name : serial}`;
}

/** @param {Lane} lane @param {string} key @param {Moment} to @param {string} ending */
function closeBar(lane, key, to, ending) {
  const bar = lane.open.get(key);
  if (!bar) return undefined;
  lane.open.delete(key);
  bar.to = to;
  bar.ending = ending;
  if (!bar.cooldown) bar.track.crowd[bar.level]--;
  return bar;
}

/**
 * Starts a bar, in place of any that has its key. A cooldown is drawn with its ability.
 * @param {Lane} lane @param {TrackKind} kind @param {string} name @param {string} key
 * @param {Moment} from @param {{count: number, source?: Lane, inhibited?: boolean}} state
 */
function openBar(lane, kind, name, key, from, state) {
  const cooldown = kind === "effect" && name.endsWith(COOLDOWN);
  const track = cooldown
    ? trackOf(lane, "ability", name.slice(0, -COOLDOWN.length))
    : trackOf(lane, kind, name);
  const before = closeBar(lane, key, from, "");
  let level = before ? before.level : 0;
  while (!before && !cooldown && level < MOST_LEVELS - 1 && track.crowd[level]) level++;
  if (!cooldown) track.crowd[level] = (track.crowd[level] || 0) + 1;
  const bar = {
    track,
    from,
    to: NEVER,
    count: state.count,
    level,
    cooldown,
    source: state.source,
    inhibited: state.inhibited ?? before?.inhibited ?? false,
    ending: "",
    next: undefined,
    finish: NEVER,
    reach: NEVER,
  };
  if (before) before.next = bar;
  track.bars.push(bar);
  lane.open.set(key, bar);
}

/** @param {Track} track @param {Moment} at @param {number} value @param {Entry} [entry] */
function addPoint(track, at, value, entry) {
  const last = track.points[track.points.length - 1];
  if (last && last.value === value) return;
  track.points.push({ time: at.time, order: at.order, value, entry });
  track.least = Math.min(track.least, value);
  track.most = Math.max(track.most, value);
}

/** @param {Bar[]} bars */
function findEnds(bars) {
  /** @type {Moment} */
  let reach = { time: -Infinity, order: 0 };
  for (const bar of bars) bar.reach = reach = isReached(bar.to, reach) ? reach : bar.to;
  for (const bar of [...bars].reverse()) bar.finish = bar.next ? bar.next.finish : bar.to;
}

/**
 * @typedef {object} Happening A notice about an actor.
 * @property {Model} model
 * @property {Lane} lane
 * @property {Entry} entry
 * @property {TrackKind} track
 * @property {string} name
 * @property {string} key Of its bar.
 * @property {number} serial
 * @property {number} old
 * @property {number} value
 * @property {string} effect
 */

/** @param {Happening} it @param {boolean} [inhibited] */
function drawCount({ lane, entry, track, name, key, value }, inhibited) {
  openBar(lane, track, name, key, entry, { count: value, source: entry.source, inhibited });
}

/**
 * What each `mark` in the table of notices does to a lane.
 * @type {Record<string, (it: Happening) => void>}
 */
const MARKS = {
  arrive: ({ lane, entry }) => (lane.arrived ??= entry),
  plot({ model, lane, entry, name, old, value }) {
    const track = trackOf(lane, "attribute", name);
    if (!track.points.length) addPoint(track, model.startOfValues(lane), old);
    addPoint(track, entry, value, entry);
  },
  execute({ lane, entry, name, old, value, effect }) {
    const { time, order, source, details: formula } = entry;
    const amount = value - old;
    entry.execution = { time, order, amount, excess: 0, isPool: false, effect, formula, source };
    trackOf(lane, "attribute", name).executions.push(entry.execution);
  },
  apply(it) {
    // An application that adds a stack is followed by a notice of the stacks.
    if (it.old && it.old !== it.value) return;
    drawCount(it);
    if (!it.serial) closeBar(it.lane, it.key, it.entry, "");
  },
  start: ({ lane, entry, track, name, key }) =>
    openBar(lane, track, name, key, entry, { count: 1 }),
  count: (it) => drawCount(it),
  inhibit: (it) => drawCount(it, true),
  resume: (it) => drawCount(it, false),
  end: ({ lane, entry, key }) => closeBar(lane, key, entry, entry.reason),
  refuse: ({ lane, entry, track, name }) => trackOf(lane, track, name).refusals.push(entry),
  leave({ lane, entry }) {
    lane.gone = entry;
    for (const key of [...lane.open.keys()]) closeBar(lane, key, entry, "");
  },
};

export class Model {
  /** @param {Data} data */
  constructor(data) {
    this.strings = data.strings;
    this.isZUp = data.up === "z";
    this.teamNames = new Map(data.teams.map(([team, name]) => [team, data.strings[name]]));
    this.kinds = data.kinds;
    /** @type {Map<number, Lane>} */
    this.lanesById = new Map();
    /** @type {Entry[]} */
    this.entries = [];
    /** @type {Entry[]} */
    this.notes = [];
    /** @type {Entry[]} */
    this.signals = [];
    this.time = 0;
    this.isAtNext = false;
    /** @type {Moment | undefined} The end of the first step. */
    this.firstListed = undefined;
    /** @type {Moment} */
    this.start = {
      time: data.records.find((record) => record[0] === "time")?.[1] ?? data.end,
      order: 0,
    };
    this.ground = new Ground(this);
    // An actor can be a source before the record that names it.
    for (const record of data.records) if (record[0] === "actor") this.readActor(record);
    for (const record of data.records) this.read(record);
    this.lanes = [...this.lanesById.values()];
    /** @type {Moment} */
    this.end = { time: Math.max(data.end, this.time), order: this.entries.length };
    for (const lane of this.lanes) for (const track of lane.tracks.values()) findEnds(track.bars);
  }

  /** @returns {Moment} */
  get now() {
    return { time: this.time, order: this.entries.length };
  }

  /** @param {Moment | undefined} listed */
  isStillIn(listed) {
    return !listed || isReached(this.now, listed);
  }

  /**
   * Since when an attribute has had the first value that is known of it. Values are read at the end
   * of a step, and those of an actor that is new by then have held from its start.
   * @param {Lane} lane
   */
  startOfValues(lane) {
    if (!this.isStillIn(lane.listed)) return this.now;
    return lane.arrived ?? (this.isStillIn(this.firstListed) ? this.start : (lane.born ?? this.now));
  }

  /** @param {Fields} record */
  read(record) {
    const kind = record[0];
    const lane = kind === "time" ? undefined : this.lanesById.get(record[1]);
    if (kind === "time") this.time = record[1];
    else if (kind === "event") this.readEvent(record);
    else if (kind === "wire") this.readWire(record);
    else if (kind === "excess") this.readExcess(record);
    else if (kind === "next") this.isAtNext = true;
    else if (kind === "note") this.readNote(record);
    else if (kind === "place" && lane) this.ground.readPlace(lane, record);
    else if (kind === "look") this.ground.readLook(lane, record);
    else if (kind === "unmapped") this.ground.end = this.now;
    else if (kind === "holds" && lane) this.readHoldings(lane, record.slice(2));
    else if (kind === "value" && lane)
      this.readValue(lane, this.strings[record[2]], record.slice(3));
  }

  /** @param {Fields} record */
  readActor([, id, name]) {
    const lane = { name: this.strings[name], tracks: new Map(), open: new Map(), folded: false };
    if (!this.lanesById.has(id)) this.lanesById.set(id, lane);
  }

  /** @param {string} kind @param {string} text */
  addEntry(kind, text) {
    /** @type {Entry} */
    const entry = {
      time: this.time,
      order: this.entries.length + 1,
      kind,
      row: this.kinds[kind] ?? {},
      text,
      lane: undefined,
      source: undefined,
      reason: "",
      details: "",
      attribute: "",
      isUncaused: this.isAtNext,
      wire: undefined,
      execution: undefined,
    };
    this.isAtNext = false;
    this.entries.push(entry);
    return entry;
  }

  /** @param {Fields} record */
  readEvent(record) {
    const [, kind, actor, source, text, subject, serial, old, value, effect, reason, details] =
      record;
    const entry = this.addEntry(this.strings[kind], this.strings[text]);
    const lane = (entry.lane = this.lanesById.get(actor));
    const name = this.strings[subject];
    entry.source = this.lanesById.get(source);
    entry.reason = this.strings[reason];
    entry.details = this.strings[details];
    const { track = "tag", mark } = entry.row;
    if (lane) lane.born ??= entry;
    if (!lane || !mark) return;
    if (track === "attribute") entry.attribute = name;
    const key = barKey(track, name, serial);
    const cause = this.strings[effect];
    MARKS[mark]({ model: this, lane, entry, track, name, key, serial, old, value, effect: cause });
  }

  /** @param {Fields} record */
  readNote([, text, actor]) {
    const note = this.addEntry("note", this.strings[text]);
    note.lane = this.lanesById.get(actor);
    this.notes.push(note);
  }

  /** @param {Fields} record */
  readWire(record) {
    const [graph, from, output, to, input] = record.slice(1).map((name) => this.strings[name]);
    const entry = this.entries[this.entries.length - 1];
    entry.wire = { graph, from, output, to, input };
    this.signals.push(entry);
  }

  /** @param {Fields} record */
  readExcess([, excess, isPool]) {
    const { execution } = this.entries[this.entries.length - 1];
    if (execution) Object.assign(execution, { excess, isPool: Boolean(isPool) });
  }

  /** @param {Lane} lane @param {Fields[]} holdings */
  readHoldings(lane, holdings) {
    this.firstListed ??= this.now;
    lane.listed ??= this.now;
    const unlisted = new Set(lane.open.keys());
    for (const [kind, name, serial, count, source, inhibited] of holdings) {
      const key = barKey(kind, this.strings[name], serial);
      if (unlisted.delete(key) && lane.open.get(key)?.count === count) continue;
      openBar(lane, kind, this.strings[name], key, this.now, {
        count,
        source: this.lanesById.get(source),
        inhibited: Boolean(inhibited),
      });
    }
    for (const key of unlisted) closeBar(lane, key, this.now, "");
    lane.gone = undefined;
  }

  /** @param {Lane} lane @param {string} name @param {Fields[]} steps */
  readValue(lane, name, steps) {
    const track = trackOf(lane, "attribute", name);
    track.explanations.push({ time: this.time, order: this.entries.length, steps });
    const since = track.points.length ? this.now : this.startOfValues(lane);
    addPoint(track, since, steps[steps.length - 1][1]);
  }
}
