// Runs the simulator, and keeps each scenario's latest results with the ones to set beside them.
import { create } from 'zustand';
import { unsavedTexts } from '../store/documents';
import type { Reported } from '../store/problems';
import { messageOf, stream } from '../store/server';
import { isSame, sourcesOf, type Sources } from './scenarios';
import type { Results } from './statistics';

export interface Simulated {
  results: Results;
  sources: Sources;
}

export interface History {
  latest: Simulated;
  before?: Simulated;
  /** `before` stays, whatever is simulated later. */
  isPinned: boolean;
}

interface Simulations {
  /** By the scenario's path. */
  histories: ReadonlyMap<string, History>;
  running?: { path: string; runs: number; done: number; startedAt: number; secondsLeft?: number };
  /** What the last simulation had to say, besides its results. */
  ended?: { path: string; problems: Reported[]; failure?: string };
}

interface Line {
  done?: number;
  results?: Results;
  problems?: Reported[];
}

/** The address has the token, so another `gaskit edit` on this port has a key of its own. */
const STORAGE_KEY = `simulations ${location.pathname}`;

/** They outlast a reload of the page, where the browser has room. */
function recall(): Map<string, History> {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]') as [string, History][]);
  } catch {
    return new Map();
  }
}

export const useSimulations = create<Simulations>(() => ({ histories: recall() }));

function setHistory(path: string, history: History): void {
  const histories = new Map(useSimulations.getState().histories).set(path, history);
  useSimulations.setState({ histories });
  try {
    sessionStorage.removeItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...histories]));
  } catch {
    // They last until the page is left.
  }
}

function hasSameOutcome(a: Results, b: Results): boolean {
  return a.runs !== b.runs || JSON.stringify(a.statistics) === JSON.stringify(b.statistics);
}

/** The same content once more, as with more runs, takes the place of the latest and keeps what that was beside. */
function add(path: string, latest: Simulated): void {
  const old = useSimulations.getState().histories.get(path);
  const isRepeat = old && isSame(old.latest.sources, latest.sources) && hasSameOutcome(old.latest.results, latest.results);
  setHistory(path, { latest, before: old?.isPinned || isRepeat ? old?.before : old?.latest, isPinned: old?.isPinned ?? false });
}

export function pin(path: string, isPinned: boolean): void {
  const history = useSimulations.getState().histories.get(path);
  if (history) setHistory(path, { ...history, isPinned });
}

let simulating: AbortController | undefined;

export function stopSimulating(): void {
  const { running } = useSimulations.getState();
  simulating?.abort();
  if (running) useSimulations.setState({ running: undefined, ended: { path: running.path, problems: [], failure: 'Stopped.' } });
}

export async function simulate(path: string, runs: string): Promise<void> {
  simulating?.abort();
  const { signal } = (simulating = new AbortController());
  const sources = sourcesOf(path);
  const running = { path, runs: Number(runs), done: 0, startedAt: performance.now() };
  const ended: Simulations['ended'] = { path, problems: [] };
  useSimulations.setState({ running, ended: undefined });
  const hear = ({ done, results, problems }: Line) => {
    if (signal.aborted) return;
    if (done) {
      const secondsLeft = ((performance.now() - running.startedAt) / 1000) * (running.runs / done - 1);
      useSimulations.setState({ running: { ...running, done, secondsLeft } });
    }
    if (results) add(path, { results, sources });
    if (problems) Object.assign(ended, { problems, failure: results ? undefined : 'It cannot be simulated.' });
  };
  await stream('simulate', { path, runs, unsaved: unsavedTexts() }, hear, signal).catch(
    (error: unknown) => (ended.failure = `Not simulated: ${messageOf(error)}`),
  );
  if (!signal.aborted) useSimulations.setState({ running: undefined, ended });
}
