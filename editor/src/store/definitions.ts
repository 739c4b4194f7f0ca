// What each file defines, and which files are loaded together.
import { isMap, isNode, isScalar, isSeq, type Scalar } from 'yaml';
import { jumpTo, useDocuments, type Doc, type Range } from './documents';
import { parsed } from './yaml';

/** The range is that of its name. */
export interface Definition extends Range {
  /** The key of the file that it is under, as 'effects'. */
  section: string;
  name: string;
  path: string;
  /** Where its value ends. */
  end: number;
}

/** The keys of a file whose values are maps of something other than definitions. */
const NOT_SECTIONS = new Set(['drops', 'redirects', 'scenario', 'include', 'tags']);

/** As it is written: `1.10` and `No` are names. */
export function nameOf(scalar: Scalar): string {
  return scalar.source ?? String(scalar.value);
}

/** Names ignore ASCII case, and no other. */
export function fold(name: string): string {
  return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export function cachedByDoc<Result>(find: (doc: Doc) => Result): (doc: Doc) => Result {
  const known = new WeakMap<Doc, Result>();
  return (doc) => known.get(doc) ?? known.set(doc, find(doc)).get(doc)!;
}

/** A definition for each key of a map. */
export function entriesOf(map: unknown, section: string, path: string): (Definition & { value: unknown })[] {
  return (isMap(map) ? map.items : []).flatMap(({ key, value }) => {
    if (!isScalar(key) || !key.range || key.source === '<<' || !key.source) return [];
    const end = (isNode(value) ? value.range?.[1] : undefined) ?? key.range[1];
    return [{ section, name: nameOf(key), path, from: key.range[0], to: key.range[1], end, value }];
  });
}

export const definitionsIn: (doc: Doc) => Definition[] = cachedByDoc((doc) =>
  entriesOf(parsed(doc).contents, '', doc.path)
    .filter(({ name }) => !NOT_SECTIONS.has(name))
    .flatMap(({ name, value }) => entriesOf(value, name, doc.path)),
);

/** The file that a path in another means, from the root. */
export function resolvePath(from: string, path: string): string {
  const names = from.split('/').slice(0, -1);
  for (const name of path.split(/[/\\]/)) {
    if (name === '..' && names.length && names.at(-1) !== '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return names.join('/');
}

/** The files that it names under `include` and `extends`. */
export const includesOf: (doc: Doc) => string[] = cachedByDoc((doc) => {
  const root = parsed(doc).contents;
  return (isMap(root) ? [root.get('extends', true), root.get('include', true)] : [])
    .flatMap((value: unknown) => (isSeq(value) ? value.items : [value]))
    .map((item) => (isMap(item) ? item.get('path', true) : item))
    .flatMap((item) => (isScalar(item) ? [resolvePath(doc.path, nameOf(item))] : []));
});

/** The file, and all that loading it reads. */
export function filesLoadedBy(path: string): string[] {
  const { docs } = useDocuments.getState();
  const found = new Set(docs.has(path) ? [path] : []);
  for (const next of found) for (const other of includesOf(docs.get(next)!)) if (docs.has(other)) found.add(other);
  return [...found];
}

/** The files that no other loads, and one of each ring of files that load one another. */
export function topFiles(): string[] {
  const { docs } = useDocuments.getState();
  const included = new Set([...docs.values()].flatMap(includesOf));
  const paths = [...docs.keys()].sort();
  const tops = paths.filter((path) => !included.has(path));
  const covered = new Set(tops.flatMap(filesLoadedBy));
  for (const path of paths) {
    if (covered.has(path)) continue;
    tops.push(path);
    for (const other of filesLoadedBy(path)) covered.add(other);
  }
  return tops;
}

/** The file, what it loads, and then whatever loads it and all that that loads. */
export function filesLoadedWith(path: string): string[] {
  const games = topFiles().map(filesLoadedBy);
  return [...new Set([...filesLoadedBy(path), ...games.filter((files) => files.includes(path)).flat()])];
}

/** Every document, with those that are loaded with the given file first. */
export function docsNearest(path = useDocuments.getState().current): Doc[] {
  const { docs } = useDocuments.getState();
  const paths = new Set([...(path === null ? [] : filesLoadedWith(path)), ...docs.keys()]);
  return [...paths].map((other) => docs.get(other)!);
}

export function findDefinition(section: string, name: string): Definition | undefined {
  const wanted = fold(name);
  for (const doc of docsNearest()) {
    const found = definitionsIn(doc).find((one) => one.section === section && fold(one.name) === wanted);
    if (found) return found;
  }
  return undefined;
}

export function jumpToDefinition(section: string, name: string): boolean {
  const found = findDefinition(section, name);
  if (found) jumpTo(found.path, found);
  return found !== undefined;
}
