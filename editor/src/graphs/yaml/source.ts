// Reads YAML or JSON as the library does, and knows where each part of it is in the text.
import { isAlias, isMap, isScalar, isSeq } from 'yaml';
import type { CST, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { parse } from './parse';
import { fold } from './values';
import type { Entry, ParsedPair, Value } from './values';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

export interface Span {
  from: number;
  to: number;
}

export interface Source {
  text: string;
  /** Null if the file is empty, or has an error. */
  node: ParsedNode | null;
  root: Value | undefined;
  error?: { message: string; at: number };
  /** An alias has the same value as its anchor. */
  values: Map<ParsedNode, Value>;
  anchorOf: Map<ParsedNode, ParsedNode>;
}

export const BLANK: Value = { type: 'text', text: null };

/** As the library has it: aliases may add this much, and ten times the file's own size. */
const ALIAS_ALLOWANCE = 1_000_000;

class Unreadable extends Error {
  readonly at: number;

  constructor(message: string, node: ParsedNode) {
    super(message);
    this.at = node.range[0];
  }
}

export const isMerge = (pair: ParsedPair): boolean =>
  isScalar(pair.key) && pair.key.type === 'PLAIN' && pair.key.source === '<<';

/** The entries of the maps that `<<` names. The first to have a key wins. */
export function mergedEntries(sources: readonly Value[]): Entry[] {
  const merged = new Map<string, Entry>();
  for (const source of sources.flatMap((value) => (value.type === 'list' ? value.items : [value])))
    for (const { key, value } of source.type === 'map' ? source.entries : [])
      if (!merged.has(fold(key))) merged.set(fold(key), { key, value });
  return [...merged.values()];
}

export function withInherited(own: readonly Entry[], inherited: readonly Entry[]): Value {
  if (!inherited.length) return { type: 'map', entries: own };
  const hidden = new Set(own.map((entry) => fold(entry.key)));
  return { type: 'map', entries: [...own, ...inherited.filter((entry) => !hidden.has(fold(entry.key)))], inherited };
}

function readValues(source: Source, top: ParsedNode): Value {
  const anchors = new Map<string, { node: ParsedNode; value: Value; weight: number }>();
  let weight = 0;

  function readOwn(node: ParsedNode): Value {
    if (isSeq(node)) return { type: 'list', items: node.items.map(read) };
    if (isMap(node)) {
      const own: Entry[] = [];
      const merged: Value[] = [];
      for (const pair of node.items) {
        const key = read(pair.key);
        if (key.type !== 'text') throw new Unreadable('A key must be text', pair.key);
        if (isMerge(pair)) merged.push(read(pair.value));
        else own.push({ key: key.text ?? '', value: read(pair.value), pair });
      }
      return withInherited(own, mergedEntries(merged));
    }
    const quotes = isScalar(node) ? node.type : undefined;
    const isPlain = quotes === 'PLAIN' && !node.tag;
    return {
      type: 'text',
      text: isPlain && /^(~|null|)$/.test(node.source) ? null : node.source,
      isName: !isPlain,
      quotes,
    };
  }

  function read(node: ParsedNode | null): Value {
    if (!node) return BLANK;
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) throw new Unreadable(`The alias *${node.source} names no anchor that has ended before it`, node);
      weight += anchor.weight;
      if (weight > ALIAS_ALLOWANCE + 10 * source.text.length)
        throw new Unreadable('The aliases multiply past the limit', node);
      source.anchorOf.set(node, anchor.node);
      source.values.set(node, anchor.value);
      return anchor.value;
    }
    const before = weight++;
    const value = readOwn(node);
    value.isInline = (isScalar(node) || node.flow === true) && lineEnd(source.text, node.range[0]) >= node.range[1];
    if (node.anchor) anchors.set(node.anchor, { node, value, weight: weight - before });
    source.values.set(node, value);
    return value;
  }

  return read(top);
}

export function readSource(text: string): Source {
  const source: Source = { text, node: null, root: undefined, values: new Map(), anchorOf: new Map() };
  const { node, error } = parse(text);
  if (!node) return { ...source, error };
  try {
    return { ...source, node, root: readValues(source, node) };
  } catch (thrown) {
    if (thrown instanceof Unreadable) return { ...source, error: { message: thrown.message, at: thrown.at } };
    throw thrown;
  }
}

// ---- Places in the text ----

export function lineStart(text: string, at: number): number {
  const start = at ? text.lastIndexOf('\n', at - 1) + 1 : 0;
  return start === 0 && text.startsWith('\uFEFF') ? 1 : start;
}

/** Before the line's break. */
export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  if (end < 0) return text.length;
  return text[end - 1] === '\r' && end > at ? end - 1 : end;
}

export function nextLine(text: string, at: number): number {
  return text.indexOf('\n', at) + 1 || text.length;
}

export const startsLine = (text: string, at: number): boolean => /^[ \t]*$/.test(text.slice(lineStart(text, at), at));
export const endsLine = (text: string, at: number): boolean => /^[ \t]*(#|$)/.test(text.slice(at, lineEnd(text, at)));

/** White space as wide as what comes before `at` on its line. */
export const indentTo = (text: string, at: number): string =>
  text.slice(lineStart(text, at), at).replace(/[^\t]/g, ' ');

const MARKS = new Set(['anchor', 'tag', 'seq-item-ind', 'explicit-key-ind', 'map-value-ind']);
const marksIn = (tokens: CST.SourceToken[] | undefined): CST.SourceToken[] =>
  tokens?.filter((token) => MARKS.has(token.type)) ?? [];

/** One item of a list, or one pair of a map, from its dash or its key to the end of its value. */
export interface Slot extends Span {
  node: ParsedNode | null;
  /** Just after the dash, the colon or the anchor that its value follows. */
  opening: number;
  /** Where the comma after it is, between braces or brackets. */
  comma?: number;
}

/** With no comment or line break after it. Undefined for a value that is left out. */
export function endOf(text: string, node: ParsedNode | null): number | undefined {
  if (!node || node.range[0] === node.range[1]) return undefined;
  if ((isMap(node) || isSeq(node)) && !node.flow) return slotAt(text, node, node.items.length - 1).to;
  return node.range[0] + text.slice(node.range[0], node.range[1]).trimEnd().length;
}

function tokensOf(node: Collection): CST.CollectionItem[] {
  const items: CST.CollectionItem[] = node.srcToken && 'items' in node.srcToken ? node.srcToken.items : [];
  return items;
}

export function slotAt(text: string, collection: Collection, place: number): Slot {
  const tokens = tokensOf(collection);
  const pair = isMap(collection) ? collection.items[place] : undefined;
  const node = (isMap(collection) ? pair?.value : collection.items[place]) ?? null;
  const token = pair?.srcToken ?? tokens[place];
  const leading = marksIn(token?.start);
  const last = (pair ? marksIn(token?.sep) : leading).at(-1);
  const from = leading[0]?.offset ?? (pair?.key ?? node)?.range[0] ?? collection.range[0];
  const opening = last ? last.offset + last.source.length : (pair?.key.range[1] ?? from);
  const comma = collection.flow ? tokens[place + 1]?.start.find((each) => each.type === 'comma')?.offset : undefined;
  return { from, to: endOf(text, node) ?? opening, node, opening, comma };
}

/** Where the file has a map's entry. One that is inherited is nowhere. */
export function spanOf(source: Source, entry: Entry | undefined): Span | undefined {
  const pair = entry?.pair;
  return pair && { from: pair.key.range[0], to: endOf(source.text, pair.value) ?? pair.key.range[1] };
}

export const isWithin = (span: Span | undefined, at: number): boolean =>
  span !== undefined && span.from <= at && at <= span.to;
