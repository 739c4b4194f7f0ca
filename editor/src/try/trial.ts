// Plays the chosen scenario whenever what it loads changes. A newer play stops the one before.
import { create } from 'zustand';
import { unsavedTexts, useDocuments } from '../store/documents';
import type { Reported } from '../store/problems';
import { messageOf, stream } from '../store/server';
import type { Data } from '../views';
import { isSame, sourcesOf, useChoice, type Sources } from './scenarios';

const PAUSE_MS = 250;

export interface Outcome {
  checks: number;
  failures: number;
  fought: boolean;
  winner: string | null;
  seconds: number;
  timed_out: boolean;
}

interface Line {
  seconds?: number;
  line?: number;
  report?: Data;
  outcome?: Outcome;
  problems?: Reported[];
  needs_c?: boolean;
}

interface Trial {
  trace: boolean;
  standIn: boolean;
  phase: 'playing' | 'played' | 'stopped';
  /** How far a slow play has come. */
  reached?: { seconds: number; line?: number };
  /** The last report of this scenario. It stays while the text does not load. */
  shown?: { path: string; report: Data; isOld: boolean };
  outcome?: Outcome;
  problems: Reported[];
  needsC: boolean;
  /** Why the server could not play it. */
  error?: string;
}

export const useTrial = create<Trial>(() => ({ trace: false, standIn: false, phase: 'played', problems: [], needsC: false }));

let playing: AbortController | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** What the latest play was of. */
let played: { settings: string; sources: Sources } | undefined;

function cancel(): void {
  clearTimeout(timer);
  playing?.abort();
}

export function stop(): void {
  cancel();
  useTrial.setState({ phase: 'stopped', outcome: undefined, problems: [] });
}

async function play(path: string, seed: string): Promise<void> {
  const { signal } = (playing = new AbortController());
  const { trace, standIn } = useTrial.getState();
  const end: Partial<Trial> = { phase: 'played', outcome: undefined, problems: [], needsC: false, error: undefined };
  const hear = ({ seconds, line, report, outcome, problems, needs_c }: Line) => {
    if (signal.aborted) return;
    if (seconds !== undefined) useTrial.setState({ reached: { seconds, line } });
    if (problems) Object.assign(end, { outcome, problems, needsC: needs_c === true });
    if (report) useTrial.setState({ shown: { path, report, isOld: false }, problems: problems ?? [] });
  };
  await stream('run', { path, seed, trace, stand_in: standIn, unsaved: unsavedTexts() }, hear, signal).catch(
    (error: unknown) => (end.error = messageOf(error)),
  );
  if (!signal.aborted) useTrial.setState(end);
}

/** `always` plays even what has not changed, as for a plugin that has been built again. */
export function playIfChanged({ pause = 0, always = false } = {}): void {
  const { path, seed } = useChoice.getState();
  if (path === null) return leave();
  const { trace, standIn, shown } = useTrial.getState();
  const now = { settings: JSON.stringify([path, seed, trace, standIn]), sources: sourcesOf(path) };
  if (!always && played?.settings === now.settings && isSame(played.sources, now.sources)) return;
  played = now;
  cancel();
  const kept = shown?.path === path ? { shown: { ...shown, isOld: true } } : { shown: undefined, problems: [] };
  useTrial.setState({ phase: 'playing', reached: undefined, error: undefined, ...kept });
  timer = setTimeout(() => void play(path, seed.trim() || '0'), pause);
}

/** A play that is cut short here starts again when it is next looked at. */
function leave(): void {
  if (useTrial.getState().phase === 'playing') played = undefined;
  cancel();
}

/** Gives the function that ends it. */
export function keepPlaying(): () => void {
  const ends = [
    useDocuments.subscribe((now, before) => now.docs === before.docs || playIfChanged({ pause: PAUSE_MS })),
    useChoice.subscribe(() => playIfChanged()),
    leave,
  ];
  playIfChanged();
  return () => ends.forEach((end) => end());
}
