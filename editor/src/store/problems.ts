// The library's own problems, over unsaved text. As in `gaskit check`, a file that another loads is
// checked as part of that one. Only the games whose files have changed are checked again.
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { filesLoadedBy, topFiles } from './definitions';
import { isGone, useDisk } from './disk';
import { offsetOf, unsavedTexts, useDocuments, type Range } from './documents';
import { call, messageOf } from './server';

const PAUSE_MS = 300;
const SHOW_EVERY_MS = 1000;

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
  /** The page's own mark: it is no problem if the game's C defines the name. */
  mayBeNative?: boolean;
}

export interface Problem extends Reported, Range {
  path: string;
}

export interface CheckOptions {
  /** Loads all the files as one game, as `gaskit check --together` does. */
  together: boolean;
  /** Says nothing of a name that could be that of C code, as `--allow-native` does. */
  native: boolean;
}

interface Problems {
  problems: Problem[];
  /** False while a check is due or under way. */
  settled: boolean;
  /** Whether any check has finished. */
  checked: boolean;
  options: CheckOptions;
}

export const useProblems = create<Problems>(() => ({
  problems: [],
  settled: false,
  checked: false,
  options: { together: false, native: false },
}));

/** The browser remembers the options of each root. */
const useChosenOptions = create<Record<string, CheckOptions>>()(persist(() => ({}), { name: 'checks' }));

export function setCheckOptions(changes: Partial<CheckOptions>): void {
  const options = { ...useProblems.getState().options, ...changes };
  useChosenOptions.setState({ [useDisk.getState().project!.root]: options });
  useProblems.setState({ options });
}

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

/**
 * With no plugin, an unknown action or body may be the game's own C, or a slip. So what only standing
 * in for C would excuse is a warning.
 */
async function ask(paths: string[], signal: AbortSignal): Promise<Reported[]> {
  const body = { paths, unsaved: unsavedTexts() };
  const load = async (native: boolean) => (await call<{ problems: Reported[] }>('check', { ...body, native }, signal)).problems;
  if (useDisk.getState().project?.plugin) return load(false);
  if (useProblems.getState().options.native) return load(true);
  const strict = await load(false);
  if (strict.every(({ warning }) => warning)) return strict;
  const certain = await load(true);
  const placeOf = ({ path, line, column }: Reported) => [path, line, column].join('\n');
  const places = new Set(certain.map(placeOf));
  const doubtful = strict.filter((problem) => !places.has(placeOf(problem)));
  return [...certain, ...doubtful.map((problem) => ({ ...problem, warning: true, mayBeNative: true }))];
}

async function check(paths: string[], signal: AbortSignal): Promise<Reported[]> {
  const { docs } = useDocuments.getState();
  const { files } = useDisk.getState();
  const inputs = paths.flatMap(filesLoadedBy).flatMap((path) => [path, docs.get(path)!.text, `${isGone(files.get(path))}`]);
  const known = checked.get(paths.join('\n'));
  if (known?.inputs.length === inputs.length && known.inputs.every((input, i) => input === inputs[i])) {
    return known.reported;
  }
  try {
    const problems = await ask(paths, signal);
    checked.set(paths.join('\n'), { inputs, reported: problems });
    return problems;
  } catch (error) {
    const nowhere = { path: null, line: 0, column: 0, character: 0, kind: null, name: null, key: null, word: null };
    return [{ ...nowhere, warning: false, futile: false, message: `It could not be checked: ${messageOf(error)}` }];
  }
}

async function checkAll(signal: AbortSignal): Promise<void> {
  const { docs, current } = useDocuments.getState();
  const tops = topFiles().filter((path) => docs.get(path)!.dirty || !isGone(useDisk.getState().files.get(path)));
  const games = useProblems.getState().options.together && tops.length ? [tops] : tops.map((path) => [path]);
  const found = new Map<string, Problem>();
  const sorted = () => [...found.values()].sort((a, b) => a.path.localeCompare(b.path) || a.from - b.from);
  // A large folder takes a while the first time, so the open file goes first, and results show as they come.
  const own = games.filter((paths) => paths.some((top) => filesLoadedBy(top).includes(current ?? '')));
  let shownAt = performance.now();
  for (const paths of new Set([...own, ...games])) {
    const reported = await check(paths, signal);
    if (signal.aborted) return;
    for (const problem of reported.map((one) => placed(one, paths[0]))) {
      found.set([problem.path, problem.from, problem.message].join('\n'), problem);
    }
    if (performance.now() - shownAt < SHOW_EVERY_MS) continue;
    shownAt = performance.now();
    useProblems.setState({ problems: sorted() });
  }
  useProblems.setState({ problems: sorted(), settled: true, checked: true });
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
  useDisk.subscribe((now, before) => {
    if (now.project !== before.project) setCheckOptions(useChosenOptions.getState()[now.project!.root] ?? {});
    if (now.files !== before.files || now.project !== before.project) schedule();
  });
  // The page does not follow a glTF file, which the user may have been away to mend.
  addEventListener('focus', () => {
    const failed = [...checked].filter(([, { reported }]) => reported.length);
    for (const [key] of failed) checked.delete(key);
    if (failed.length) schedule();
  });
  useProblems.subscribe((now, before) => {
    if (now.options === before.options) return;
    checked.clear();
    schedule();
  });
}
