// What a game's inspector answers (src/inspect). Times are in seconds, and one that never comes is left out.

/** A 64-bit number, as decimal text. */
export type Id = string;

/** The actor that owns the levels' graphs. Its log is that of every actor. */
export const WORLD: Id = '0';

/** Ends every answer that is no refusal. */
export interface Game {
  name: string;
  /** Goes up each time that the game is attached, having forgotten its breakpoints, log and frames. */
  session: number;
  /** The fingerprint of its definitions. */
  content: Id;
  /** The live one. It counts the steps that were taken while a page was attached. */
  frame: number;
  actors: number;
  paused: boolean;
  /** The world has stopped in mid-change, so only its kept frames can be shown. */
  failed: boolean;
  /** Why each of these would be refused now. */
  cannot: { pause?: string; change?: string; reload?: string };
  /** While frames are being kept. Some between the first and the last may be missing. */
  history?: { count: number; first?: number; last?: number; bytes: number };
  breakpoints: Breakpoint[];
  /** The first hit in the latest frame that had one. */
  stop?: Line & { graph?: string; node?: string };
}

/** It has an ability, or else a graph and a node. */
export interface Place {
  ability?: string;
  graph?: string;
  node?: string;
  /** Without it, any actor hits the breakpoint. */
  actor?: Id;
}

export interface Breakpoint extends Place {
  actorName?: string;
  hits: number;
  /** False if a reload has removed what it is on. */
  exists: boolean;
}

export interface Line {
  number: number;
  /** The first that shows its outcome. */
  frame: number;
  time: number;
  /** Of its notice, as 'effect_applied'. */
  kind: string;
  text: string;
  actor: Id;
  /** It is bookkeeping, such as a tag's count. */
  minor?: boolean;
}

export interface Log {
  /** A restore has undone any line that the asker has with a higher number. */
  standing: number;
  /** What to ask for next time, as `after`. */
  last: number;
  /** Lines may have been left out before these. */
  gap: boolean;
  lines: Line[];
}

export interface ActorName {
  id: Id;
  name: string;
}

export interface ActorList {
  from: number;
  rows: ActorName[];
  /** Of all that match. */
  total: number;
}

/** A gas_reason, with names for its handles. */
export interface Reason {
  kind: 'base' | 'modifier' | 'channel' | 'max' | 'min' | 'result';
  value: number;
  verdict: number;
  channel?: number;
  bound?: string;
  effect?: string;
  operation?: string;
  source?: string;
  stacks?: number;
  group?: string;
  formula?: string;
}

interface Held {
  serial: Id;
  name: string;
  level: number;
}

export interface Waiting {
  node: string;
  /** 'due' is a signal on a wire with a delay. */
  state: 'waiting' | 'due' | 'playing' | 'paused';
  left?: number;
  /** Of a timeline. */
  position?: number;
}

export interface GraphInstance {
  serial: Id;
  name: string;
  variables: { name: string; value: string }[];
  waiting: Waiting[];
}

export interface Signal {
  graph: string;
  from: string;
  output: string;
  to: string;
  input: string;
  age: number;
}

/** The world has only graphs and signals, and an actor that does not exist only signals. */
export interface Actor extends ActorName {
  exists: boolean;
  team?: string;
  owner?: string;
  position?: [number, number, number];
  attributes?: { name: string; value: number }[];
  /** The attribute that `why` is about: the one asked for, if it has that, and otherwise its first. */
  explained?: string;
  why?: Reason[];
  /** A count includes the tag's descendants. */
  tags?: { name: string; count: number; loose: number }[];
  effects?: (Held & { stacks: number; inhibited: boolean; left?: number; source?: string; variables: string })[];
  /** `refused` has a line for each reason why it cannot be used now. */
  abilities?: (Held & { refused?: string })[];
  runs?: (Held & { elapsed: number; committed: boolean; target?: string; text: string })[];
  graphs?: GraphInstance[];
  /** Those of the last two seconds, newest first. */
  signals: Signal[];
}

export interface View {
  frame: number;
  time: number;
  actors?: ActorList;
  actor?: Actor;
  log?: Log;
}

export interface Names {
  effects: string[];
  abilities: string[];
  graphs: string[];
  tags: string[];
}

export interface Reload {
  /** `text` has the message with its place. A file's path is as the game has it. */
  problems: { warning: boolean; message: string; text: string; file?: string; line?: number; column?: number }[];
  changed: boolean;
  /** Why the game still has its old content. */
  failure?: string;
}

export type Answer<Rest = object> = { error: string } | (Rest & { game: Game; error?: undefined });

export type Arguments = Record<string, string | number | boolean | undefined>;

/** A value ends at its line's end, so it cannot hold one. */
export function requestText(verb: string, given: Arguments = {}): string {
  const lines = Object.entries(given)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${String(value).replace(/[\r\n\0]/g, ' ')}`);
  return [verb, ...lines].join('\n');
}
