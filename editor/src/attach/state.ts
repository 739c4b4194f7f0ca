// What the page knows of a running game, and what it wants to see of it.
import { create } from 'zustand';
import { WORLD, type Actor, type ActorList, type ActorName, type Game, type Id, type Line, type Log, type Names, type Reload } from './protocol';

export interface Listing {
  id: string;
  name: string;
}

/** A change to any of these is asked of the game at once. */
export interface Wanted {
  selected: Id;
  attribute: string;
  /** Null is the live game. */
  frame: number | null;
  find: string;
  /** The rows of the list that are in view. */
  from: number;
  count: number;
}

export interface Known {
  game: Game | null;
  /** The frame that is on show, and its time. */
  moment: { frame: number; time: number } | null;
  /** With the search that it answers. */
  actors: (ActorList & { find: string }) | null;
  actor: Actor | null;
  lines: Line[];
  /** A reload empties the game's log, whose lines name the old definitions. */
  hasReloaded: boolean;
  names: Names | null;
  /** The hit that the page has last gone to. A game that is not paused may have had others since. */
  stop: Game['stop'];
  /** Why nothing new is coming. */
  silence: string | null;
  reload: Reload | null;
  /** Why the game has refused the last command. */
  refusal: string | null;
  /** The source of effects, and the target of abilities. */
  other: ActorName | null;
}

export type Tab = 'log' | 'graphs' | 'breakpoints';

interface Choices {
  /** Null until the editor has first been asked. */
  games: Listing[] | null;
  attached: Listing | null;
  /** Null leaves it to the size of the world. */
  keepFrames: boolean | null;
  reloadOnSave: boolean;
  tab: Tab;
}

export const NOTHING_KNOWN: Known & Pick<Wanted, 'selected' | 'frame'> = {
  game: null,
  moment: null,
  actors: null,
  actor: null,
  lines: [],
  hasReloaded: false,
  names: null,
  stop: undefined,
  silence: null,
  reload: null,
  refusal: null,
  other: null,
  selected: WORLD,
  frame: null,
};

export const useAttach = create<Wanted & Known & Choices>(() => ({
  ...NOTHING_KNOWN,
  attribute: '',
  find: '',
  from: 0,
  count: 30,
  games: null,
  attached: null,
  keepFrames: null,
  reloadOnSave: true,
  tab: 'log',
}));

const MOST_LINES = 5000;

/** The lines that still stand, and then the new ones. It gives the same array if nothing has changed. */
export function withNews(lines: Line[], log: Log): Line[] {
  const isUndone = (lines.at(-1)?.number ?? 0) > log.standing;
  const standing = isUndone ? lines.filter((line) => line.number <= log.standing) : lines;
  const [first] = log.lines;
  if (!first) return standing;
  const gap = log.gap ? [{ ...first, number: first.number - 0.5, kind: 'gap', text: 'Some lines are left out here.', minor: false }] : [];
  return [...standing, ...gap, ...log.lines].slice(-MOST_LINES);
}

/** Keeping a frame copies the whole world. The two bounds differ, so that a crowd near one does not switch it to and fro. */
export function isSmallEnoughToKeep(actors: number, isKept: boolean): boolean {
  return actors <= (isKept ? 2000 : 1000);
}

/** The hit that the game has stopped at, or that is being looked at. */
export function stopOnShow({ game, frame, stop }: Known & Wanted): Game['stop'] {
  const isOnShow = frame === null ? game?.paused && stop?.frame === game.frame && stop.number === game.stop?.number : stop?.frame === frame;
  return isOnShow ? stop : undefined;
}
