// A file's content as values that never change. An edit makes a new tree that shares all the rest,
// and rewrite.ts works out the text from the two.
import type { Pair, ParsedNode, Scalar } from 'yaml';

export type ParsedPair = Pair<ParsedNode, ParsedNode | null>;

export interface Text {
  type: 'text';
  /** As in the library, a number is text until something reads it. Null is a value left blank. */
  text: string | null;
  /** It is not a number or a bool, even if it looks like one. */
  isName?: boolean;
  /** How the file quotes it. */
  quotes?: Scalar.Type;
}

export interface List {
  type: 'list';
  items: readonly Value[];
}

export interface Entry {
  key: string;
  value: Value;
  /** Where the map itself has it. One that is new, or comes through `<<`, has none. */
  pair?: ParsedPair;
}

export interface Mapping {
  type: 'map';
  entries: readonly Entry[];
  /** What `<<` gives it, including what its own keys hide. */
  inherited?: readonly Entry[];
  /** If it is new or was empty, it is written with an entry on each line. */
  prefersLines?: boolean;
}

export type Value = (Text | List | Mapping) & {
  /** The file has it on a single line, so that no comment is inside it. */
  isInline?: boolean;
  /** Of a copy: the text of its entry, with the key and the comments. */
  excerpt?: string;
};

export const text = (value: string): Text => ({ type: 'text', text: value });
export const name = (value: string): Text => ({ type: 'text', text: value, isName: true });
export const list = (items: readonly Value[]): List => ({ type: 'list', items });

export function mapping(...entries: [string, Value][]): Mapping {
  return { type: 'map', entries: entries.map(([key, value]) => ({ key, value })) };
}

export const onLines = (map: Mapping): Mapping => ({ ...map, prefersLines: true });

/** Names ignore ASCII case, and no other. */
export const fold = (word: string): string => word.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
export const isSameName = (a: string, b: string): boolean => a.length === b.length && (a === b || fold(a) === fold(b));

export const textOf = (value: Value | undefined): string => (value?.type === 'text' ? (value.text ?? '') : '');
export const entriesOf = (value: Value | undefined): readonly Entry[] => (value?.type === 'map' ? value.entries : []);
export const isBlank = (value: Value | undefined): boolean => !value || (value.type === 'text' && value.text === null);

/** Where a list is expected, one item may stand alone. */
export function itemsOf(value: Value | undefined): readonly Value[] {
  if (!value || isBlank(value)) return [];
  return value.type === 'list' ? value.items : [value];
}

export function get(value: Value | undefined, ...path: string[]): Value | undefined {
  for (const key of path) value = entriesOf(value).find((entry) => isSameName(entry.key, key))?.value;
  return value;
}

export const asMapping = (value: Value | undefined): Mapping => (value?.type === 'map' ? value : mapping());

/** Sets a key, or with no value removes it. A new key goes before `before`, if the map has that, or else last. */
export function put(map: Value | undefined, key: string, value: Value | undefined, before?: string): Mapping {
  const old = asMapping(map);
  const entries = [...old.entries];
  const place = entries.findIndex((entry) => isSameName(entry.key, key));
  const entry = entries[place];
  if (entry?.value === value) return old;
  if (entry && value) entries[place] = { ...entry, value };
  else if (entry) entries.splice(place, 1);
  else if (value) {
    const next = entries.findIndex((each) => each.key === before && each.pair);
    entries.splice(next < 0 ? entries.length : next, 0, { key, value });
  }
  return { ...old, entries };
}

/** Changes what is at the end of a path of keys, and makes the maps on the way. */
export function update(
  root: Value | undefined,
  path: readonly string[],
  change: (value: Value | undefined) => Value | undefined,
): Value | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return change(root);
  const old = get(root, key);
  const value = update(old, rest, change);
  return value === old ? root : onLines(put(root, key, value));
}

export function renameKey(map: Value | undefined, from: string, to: string): Value | undefined {
  if (map?.type !== 'map' || !get(map, from)) return map;
  return { ...map, entries: map.entries.map((entry) => (isSameName(entry.key, from) ? { ...entry, key: to } : entry)) };
}

/** Changes each child of a list or a map, and drops those for which `change` gives nothing. With no change, it gives the same value. */
export function changeEach(value: Value, change: (child: Value, key: string) => Value | undefined): Value {
  if (value.type === 'text') return value;
  if (value.type === 'list') {
    const items = value.items.map((item) => change(item, ''));
    if (items.every((item, i) => item === value.items[i])) return value;
    return { ...value, items: items.filter((item) => item !== undefined) };
  }
  const values = value.entries.map((entry) => change(entry.value, entry.key));
  if (values.every((each, i) => each === value.entries[i]?.value)) return value;
  return {
    ...value,
    entries: value.entries.flatMap((entry, i) => (values[i] ? [{ ...entry, value: values[i] }] : [])),
  };
}

/** The order of a map's keys does not count. */
export function isEqual(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (a?.type === 'text' && b?.type === 'text') return a.text === b.text;
  if (a?.type === 'list' && b?.type === 'list')
    return a.items.length === b.items.length && a.items.every((item, i) => isEqual(item, b.items[i]));
  if (a?.type !== 'map' || b?.type !== 'map' || a.entries.length !== b.entries.length) return false;
  return a.entries.every((entry, i) => {
    const other = b.entries[i]?.key === entry.key ? b.entries[i] : b.entries.find((each) => each.key === entry.key);
    return isEqual(entry.value, other?.value);
  });
}
