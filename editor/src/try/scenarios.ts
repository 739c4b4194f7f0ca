// Which scenario Try and Simulate play, and with what. It follows the open file.
import { create } from 'zustand';
import { cachedByDoc, filesLoadedBy } from '../store/definitions';
import { useDocuments, type Doc } from '../store/documents';

interface Choice {
  /** Every file that has a scenario. */
  paths: string[];
  path: string | null;
  /** As it was typed. */
  seed: string;
}

export const useChoice = create<Choice>(() => ({ paths: [], path: null, seed: '0' }));

/** By its text, since a file that is being typed often does not parse. */
const hasScenario = cachedByDoc(({ text, path }: Doc) =>
  (path.endsWith('.json') ? /"scenario"\s*:/ : /^(\{.*?)?["']?\bscenario["']?\s*:/m).test(text),
);

/** The open file's own, or else one that loads the open file, or else the one that was being played. */
function follow(paths: string[], current: string | null, last: string | null): string | null {
  if (current !== null && paths.includes(current)) return current;
  const kept = paths.filter((path) => path === last);
  const loads = (path: string) => current !== null && filesLoadedBy(path).includes(current);
  return [...kept, ...paths].find(loads) ?? kept[0] ?? null;
}

useDocuments.subscribe(({ docs, current }, before) => {
  if (docs === before.docs && current === before.current) return;
  const old = useChoice.getState();
  const paths = [...docs.values()].flatMap((doc) => (hasScenario(doc) ? [doc.path] : [])).sort();
  const isSameList = paths.join('\n') === old.paths.join('\n');
  if (isSameList && current === before.current && old.path !== null) return;
  useChoice.setState({ paths: isSameList ? old.paths : paths, path: follow(paths, current, old.path) });
});

/** The text of each file that a scenario loads, by path. */
export type Sources = Record<string, string>;

export function sourcesOf(path: string): Sources {
  const { docs } = useDocuments.getState();
  return Object.fromEntries(filesLoadedBy(path).map((each) => [each, docs.get(each)!.text]));
}

export function isSame(a: Sources, b: Sources): boolean {
  const paths = Object.keys(a);
  return paths.length === Object.keys(b).length && paths.every((path) => a[path] === b[path]);
}
