// The library's own problems, over unsaved text. As in `gaskit check`, a file that another loads is
// checked as part of that one. Only the games whose files have changed are checked again.
import { create } from 'zustand';
import { filesLoadedBy, topFiles } from './definitions';
import { isGone, useDisk } from './disk';
import { offsetOf, unsavedTexts, useDocuments, type Range } from './documents';
import { call, messageOf } from './server';

const PAUSE_MS = 300;

/** A gas_problem, as the server sends it. */
export interface Reported {
  path: string | null;
  line: number;
  column: number;
  character: number;
  message: string;
  warning: boolean;
  futile: boolean;
  kind: string | null;
  name: string | null;
  key: string | null;
  word: string | null;
}

export interface Problem extends Reported, Range {
  path: string;
}

interface Problems {
  problems: Problem[];
  /** False while a check is due or under way. */
  settled: boolean;
  /** Loads all the files as one game, as `gaskit check --together` does. */
  together: boolean;
}

export const useProblems = create<Problems>(() => ({ problems: [], settled: false, together: false }));

/** From where the library points, to the word that it names if that is near, or else over one token. */
export function rangeOf(text: string, start: number, { word, character }: Pick<Reported, 'word' | 'character'>): Range {
  const rest = /.*/y;
  rest.lastIndex = start;
  const line = rest.exec(text)?.[0] ?? '';
  const at = word ? line.indexOf(word) : -1;
  if (word && at >= 0) return { from: start + at, to: start + at + word.length };
  const token = character ? /^[^\s,()}\]]+|^./u : /^"[^"]*"|^'[^']*'|^[^\s,:{}[\]]+|^./u;
  return { from: start, to: start + (token.exec(line)?.[0].length ?? 0) };
}

function placed(reported: Reported, fallback: string): Problem {
  const { docs } = useDocuments.getState();
  const path = reported.path !== null && docs.has(reported.path) ? reported.path : fallback;
  if (path === reported.path && reported.line) {
    return { ...reported, path, ...rangeOf(docs.get(path)!.text, offsetOf(path, reported), reported) };
  }
  const where = reported.path === null || path === reported.path ? '' : `${reported.path}: `;
  return { ...reported, message: where + reported.message, path, line: 0, column: 0, from: 0, to: 0 };
}

interface Checked {
  /** The path and the text of each file that went into it. */
  inputs: string[];
  reported: Reported[];
}

const checked = new Map<string, Checked>();

async function check(paths: string[], signal: AbortSignal): Promise<Reported[]> {
  const { docs } = useDocuments.getState();
  const { files } = useDisk.getState();
  const inputs = paths.flatMap(filesLoadedBy).flatMap((path) => [path, docs.get(path)!.text, `${isGone(files.get(path))}`]);
  const known = checked.get(paths.join('\n'));
  if (known?.inputs.length === inputs.length && known.inputs.every((input, i) => input === inputs[i])) {
    return known.reported;
  }
  try {
    const { problems } = await call<{ problems: Reported[] }>('check', { paths, unsaved: unsavedTexts() }, signal);
    checked.set(paths.join('\n'), { inputs, reported: problems });
    return problems;
  } catch (error) {
    const nowhere = { path: null, line: 0, column: 0, character: 0, kind: null, name: null, key: null, word: null };
    return [{ ...nowhere, warning: false, futile: false, message: `It could not be checked: ${messageOf(error)}` }];
  }
}

async function checkAll(signal: AbortSignal): Promise<void> {
  const { docs } = useDocuments.getState();
  const tops = topFiles().filter((path) => docs.get(path)!.dirty || !isGone(useDisk.getState().files.get(path)));
  const games = useProblems.getState().together && tops.length ? [tops] : tops.map((path) => [path]);
  const found = new Map<string, Problem>();
  for (const paths of games) {
    const reported = await check(paths, signal);
    if (signal.aborted) return;
    for (const problem of reported.map((one) => placed(one, paths[0]))) {
      found.set([problem.path, problem.from, problem.message].join('\n'), problem);
    }
  }
  const problems = [...found.values()].sort((a, b) => a.path.localeCompare(b.path) || a.from - b.from);
  useProblems.setState({ problems, settled: true });
}

export function followProblems(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = new AbortController();
  const schedule = () => {
    clearTimeout(timer);
    running.abort();
    running = new AbortController();
    useProblems.setState({ settled: false });
    timer = setTimeout(() => void checkAll(running.signal), PAUSE_MS);
  };
  useDocuments.subscribe((now, before) => now.docs !== before.docs && schedule());
  useDisk.subscribe((now, before) => (now.files !== before.files || now.project !== before.project) && schedule());
  useProblems.subscribe((now, before) => now.together !== before.together && schedule());
}
