// Works out the least change to a file's text that gives it a new value.
//
// It walks the old tree and the wanted one together, in the order of the file, and touches only what
// differs. So it knows what each anchor has come to stand for before it meets that anchor's aliases.
// Last, it reads the new text, and refuses the edit unless that means just what it should.
import { isAlias, isMap, isScalar, isSeq } from 'yaml';
import type { Alias, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { Printer } from './printer';
import {
  BLANK,
  indentTo,
  isMerge,
  lineEnd,
  mergedEntries,
  nextLine,
  readSource,
  slotAt,
  startsLine,
  withInherited,
} from './source';
import type { Collection, Slot, Source } from './source';
import { applyChanges, hasOwnLine, insertion, joinChanges, spaceBefore, spliceBlock, spliceFlow } from './splices';
import type { Change, Splice } from './splices';
import { entriesOf, fold, get, isEqual, isSameName, list, name, textOf } from './values';
import type { Entry, List, Mapping, Value } from './values';

/** An edit that cannot be made, with the reason in words for the designer. */
export class Refusal extends Error {}

export interface RewriteOptions {
  /** The aliases of an anchor that is edited keep their old value. Otherwise they follow it, as when the text is edited. */
  holdsAliases?: boolean;
  /** A key whose value is a list. A change to it in an anchored map is kept from that map's aliases. */
  unsharedKey?: string;
  isJson?: boolean;
}

export interface Rewritten {
  changes: Change[];
  source: Source;
  /** The anchors through which the edit has reached other places too. */
  sharedBy: string[];
}

interface Place extends Slot {
  inFlow: boolean;
  /** It follows a key's colon, on the key's line or below it. */
  hasKey: boolean;
  /** Aliases here go along with their anchors. */
  follows: boolean;
}

interface Unshared {
  key: string;
  anchors: ReadonlySet<string>;
}

const childrenOf = (value: Value): readonly Value[] =>
  value.type === 'list' ? value.items : entriesOf(value).map((entry) => entry.value);

function addTo(added: Map<number, string[]>, place: number, item: string): void {
  added.set(place, [...(added.get(place) ?? []), item]);
}

class Rewriter {
  readonly changes: Change[] = [];
  readonly sharedBy = new Set<string>();
  /** What each anchor that is still in the text now stands for. */
  private readonly anchors = new Map<ParsedNode, Value>();
  private readonly source: Source;
  private readonly text: string;
  private readonly print: Printer;
  private readonly unshared: Unshared | undefined;

  constructor(source: Source, print: Printer, unshared?: Unshared) {
    this.unshared = unshared;
    this.source = source;
    this.text = source.text;
    this.print = print;
  }

  private old(node: ParsedNode | null): Value {
    return (node && this.source.values.get(node)) ?? BLANK;
  }

  private placeIn(parent: Place, collection: Collection, place: number): Place {
    return {
      ...slotAt(this.text, collection, place),
      inFlow: collection.flow === true,
      hasKey: isMap(collection),
      follows: parent.follows,
    };
  }

  /** Gives what the text at that place will then mean. */
  write(place: Place, wanted: Value): Value {
    const { node } = place;
    if (isAlias(node)) return this.writeAlias(place, node, wanted);
    const { key = '', anchors } = this.unshared ?? {};
    if (isMap(node) && anchors?.has(node.anchor ?? '') && !isEqual(get(this.old(node), key), get(wanted, key)))
      return this.stepOutOfAnchor(place, node, { key, value: get(wanted, key) ?? list([]) });
    const result = this.writeOwn(place, wanted);
    if (node?.anchor) this.anchors.set(node, result);
    return result;
  }

  private writeOwn(place: Place, wanted: Value): Value {
    const { node } = place;
    const old = this.old(node);
    if (old.type === 'text' && isEqual(old, wanted)) return old;
    if (node && old !== BLANK && childrenOf(wanted)[0] === old && wanted.type !== 'text' && !isScalar(node))
      return this.wrap(place, node, wanted);
    // As in [to: next], a map of one pair needs no braces in a list.
    const isBare = isMap(node) && node.flow && this.text[node.range[0]] !== '{';
    const fillsEmptyMap = wanted.type === 'map' && wanted.prefersLines && !childrenOf(old).length && old.isInline;
    if (old !== wanted && (isBare || fillsEmptyMap)) return this.replace(place, wanted);
    if (isMap(node) && wanted.type === 'map') return this.writeMap(place, node, wanted);
    if (isSeq(node) && wanted.type === 'list') return this.writeList(place, node, wanted);
    return this.replace(place, wanted);
  }

  // ---- Whole values ----

  private replace(place: Place, wanted: Value, written?: string): Value {
    const { node, inFlow, opening } = place;
    const isLeftOut = !node || node.range[0] === node.range[1];
    const isBlock = (isMap(node) || isSeq(node)) && !node.flow;
    const takesLines =
      place.hasKey &&
      startsLine(this.text, place.from) &&
      wanted.type === 'map' &&
      wanted.prefersLines &&
      wanted.entries.length > 0;
    const lacksColon = place.hasKey && !node;
    if (written === undefined && takesLines && !lacksColon) {
      const lines = this.print.afterColon(wanted, indentTo(this.text, place.from), inFlow);
      this.changes.push({
        from: isLeftOut ? opening : spaceBefore(this.text, node.range[0]),
        to: place.to,
        insert: inFlow ? lines : '',
      });
      if (!inFlow) this.changes.push(insertion(lineEnd(this.text, place.to), lines));
      return wanted;
    }
    const quotes = isScalar(node) ? node.type : undefined;
    written ??= wanted.type === 'text' ? this.print.text(wanted, inFlow, quotes) : this.print.inline(wanted, inFlow);
    if (isLeftOut) this.changes.push(insertion(opening, `${lacksColon ? ':' : ''} ${written}`));
    else if (isBlock && startsLine(this.text, node.range[0]) && node.range[0] > lineEnd(this.text, opening)) {
      this.changes.push(insertion(opening, ' ' + written));
      this.changes.push({
        from: lineEnd(this.text, this.text.lastIndexOf('\n', node.range[0]) - 1),
        to: lineEnd(this.text, place.to),
        insert: '',
      });
    } else this.changes.push({ from: node.range[0], to: place.to, insert: written });
    return wanted;
  }

  /** Makes a list or a map the first item of a new one, and keeps the comments in it. */
  private wrap(place: Place, node: ParsedNode, wanted: List | Mapping, firstKey?: string): Value {
    const { print, text } = this;
    const start = node.range[0];
    const [key = '', ...otherKeys] = entriesOf(wanted).map(
      (entry, i) => (i ? undefined : firstKey) ?? print.key(entry.key) + ': ',
    );
    const isFlow = (isMap(node) || isSeq(node)) && node.flow === true;
    const others = childrenOf(wanted)
      .slice(1)
      .map((value, i) => (otherKeys[i] ?? (isFlow ? '' : '- ')) + print.inline(value, isFlow));
    const indent = indentTo(text, start);
    const step = key ? print.step : '  ';
    if (isFlow) this.changes.push(insertion(start, key ? `{${print.padding}${key}` : '['));
    else {
      // Dashes may stand as far out as their key, where a map's keys may not.
      const extra = place.hasKey && indent.length <= indentTo(text, place.from).length ? print.step : '';
      this.changes.push(insertion(start, key ? extra + key.trimEnd() + print.eol + indent + step + extra : '- '));
      for (let at = nextLine(text, start); at < place.to; at = nextLine(text, at))
        if (lineEnd(text, at) > at) this.changes.push(insertion(at, step + extra));
      others.forEach((other, i) => (others[i] = print.eol + indent + extra + other));
    }
    const inner = this.writeOwn(place, this.old(node));
    if (isFlow)
      this.changes.push(
        insertion(place.to, others.map((other) => ', ' + other).join('') + (key ? print.padding + '}' : ']')),
      );
    else this.changes.push(insertion(lineEnd(text, place.to), others.join('')));
    if (wanted.type === 'list') return list([inner, ...wanted.items.slice(1)]);
    return { ...wanted, entries: wanted.entries.map((entry, i) => (i ? entry : { ...entry, value: inner })) };
  }

  /** `&name {...}` becomes `{<<: &name {...}, key: value}`, so that it alone has the new value. */
  private stepOutOfAnchor(place: Place, node: YAMLMap.Parsed, own: Entry): Value {
    const anchor = `&${node.anchor}`;
    const at = this.text.lastIndexOf(anchor, place.opening - anchor.length);
    this.changes.push({ from: spaceBefore(this.text, at), to: at + anchor.length, insert: '' });
    const [shared] = childrenOf(
      this.wrap(place, node, { type: 'map', entries: [{ key: '<<', value: this.old(node) }, own] }, `<<: ${anchor} `),
    );
    this.anchors.set(node, shared);
    return withInherited([own], entriesOf(shared));
  }

  private writeAlias(place: Place, node: Alias.Parsed, wanted: Value): Value {
    const old = this.old(node);
    const anchor = this.source.anchorOf.get(node);
    const now = anchor && this.anchors.get(anchor);
    if (now && isEqual(now, wanted)) return now;
    if (now && place.follows && wanted === old && now.type === old.type) {
      this.sharedBy.add(node.source);
      return now;
    }
    // The first alias of an anchor that has been deleted takes its place.
    if (anchor && !now && wanted === old) {
      this.anchors.set(anchor, old);
      return this.replace(place, old, `&${node.source} ${this.print.inline(old, place.inFlow)}`);
    }
    if (now?.type !== 'map' || wanted.type !== 'map' || now.entries.some((entry) => !get(wanted, entry.key)))
      return this.replace(place, wanted);
    const own = wanted.entries.filter((entry) => !isEqual(entry.value, get(now, entry.key)));
    if (own.length === wanted.entries.length) return this.replace(place, wanted);
    const pairs = own.map((entry) => `${this.print.key(entry.key)}: ${this.print.inline(entry.value, true)}`);
    this.replace(place, wanted, this.print.braces([`<<: *${node.source}`, ...pairs]));
    return withInherited(own, now.entries);
  }

  // ---- Lists and maps ----

  private splice(place: Place, node: Collection, splice: Splice): void {
    if (!splice.removed.size && !splice.added.size) return;
    if (node.flow) this.changes.push(...spliceFlow(this.text, this.print.eol, node.range[0] + 1, splice));
    else this.changes.push(...spliceBlock(this.text, this.print.eol, splice));
    const isEmptied = !node.flow && !splice.added.size && splice.removed.size === splice.slots.length;
    if (isEmptied) this.changes.push(insertion(place.opening, isMap(node) ? ' {}' : ' []'));
  }

  /** Moves the text of items that have changed places, with their comments. */
  private reorder(slots: Place[], old: readonly Value[], wanted: readonly Value[]): boolean {
    const spanOf = (slot: Place) => ({ from: slot.from, to: slot.inFlow ? slot.to : lineEnd(this.text, slot.to) });
    const moves: Change[] = [];
    for (const [i, slot] of slots.entries()) {
      if (old[i] === wanted[i]) continue;
      const origin = slots.find((_, at) => old[at] === wanted[i] && old[at] !== wanted[at]);
      if (!origin) return false;
      moves.push({ ...spanOf(slot), insert: this.text.slice(origin.from, spanOf(origin).to) });
    }
    const isMoved = (node: ParsedNode) => moves.some((move) => move.from <= node.range[0] && node.range[0] <= move.to);
    if (!moves.length) return false;
    if ([...this.source.anchorOf].some(([alias, anchor]) => isMoved(alias) && isMoved(anchor)))
      throw new Refusal('That would put an alias before its anchor. Make this edit in the text.');
    for (const slot of slots) this.write(slot, this.old(slot.node));
    this.changes.push(...moves);
    return true;
  }

  private writeList(place: Place, node: YAMLSeq.Parsed, wanted: List): Value {
    const old = childrenOf(this.old(node));
    const slots = node.items.map((_, i) => this.placeIn(place, node, i));
    if (old.length === wanted.items.length && this.reorder(slots, old, wanted.items)) return wanted;
    const splice: Splice = { slots, removed: new Set(slots.keys()), added: new Map() };
    let last = -1;
    const items = wanted.items.map((item, i) => {
      const found =
        old.length === wanted.items.length
          ? i
          : old.findIndex((each, at) => at > last && isEqual(each, item) && (each === item || !old.includes(item)));
      const slot = slots[found];
      if (!slot) {
        addTo(splice.added, last, (node.flow ? '' : '- ') + this.print.inline(item, node.flow === true));
        return item;
      }
      last = found;
      splice.removed.delete(found);
      return this.write(slot, item);
    });
    this.splice(place, node, splice);
    return items.length === old.length && items.every((item, i) => item === old[i]) ? this.old(node) : list(items);
  }

  /** A new map takes a line for each key if most of its neighbours do. */
  private printEntry(node: YAMLMap.Parsed, beside: Slot | undefined, { key, value }: Entry): string {
    const inFlow = node.flow === true;
    if (!beside || (inFlow && !hasOwnLine(this.text, beside)))
      return `${this.print.key(key)}: ${this.print.inline(value, inFlow)}`;
    const maps = node.items.flatMap((pair) => (isMap(pair.value) ? [pair.value] : []));
    const onLines = maps.filter((map) => (inFlow ? !this.old(map).isInline : !map.flow));
    return this.print.entry({ key, value }, indentTo(this.text, beside.from), inFlow, 2 * onLines.length > maps.length);
  }

  /** What a map should inherit, and whether its `<<` can stay: it cannot if a key that it gives is to go. */
  private inheritance(
    place: Place,
    old: Value,
    wanted: Mapping,
    inherited: Entry[],
  ): { entries: Entry[]; keepsMerge: boolean } {
    const isDropped = (entry: Entry) =>
      !get(wanted, entry.key) && (get(old, entry.key) !== undefined || !place.follows);
    const keepsMerge = !inherited.some(isDropped);
    const isInherited = (entry: Entry) =>
      (place.follows && entry.value === get(old, entry.key)) ||
      isEqual(entry.value, inherited.find((each) => isSameName(each.key, entry.key))?.value);
    const own = new Set(entriesOf(old).map((entry) => entry.pair));
    return {
      entries: wanted.entries.filter(
        (entry) => !keepsMerge || (entry.pair && own.has(entry.pair)) || !isInherited(entry),
      ),
      keepsMerge,
    };
  }

  /** What `<<` would give if it stayed. It changes no text. */
  private foreseeMerge(node: ParsedNode | null): Value[] {
    if (isSeq(node)) return node.items.flatMap((item) => this.foreseeMerge(item));
    const anchor = node && this.source.anchorOf.get(node);
    return [(anchor && this.anchors.get(anchor)) ?? this.old(node)];
  }

  private writeMap(place: Place, node: YAMLMap.Parsed, wanted: Mapping): Value {
    const old = this.old(node);
    const slots = node.items.map((_, i) => this.placeIn(place, node, i));
    const merges = node.items.filter(isMerge);
    const foreseen = mergedEntries(merges.flatMap((pair) => this.foreseeMerge(pair.value)));
    const { entries, keepsMerge } = merges.length
      ? this.inheritance(place, old, wanted, foreseen)
      : { entries: wanted.entries, keepsMerge: true };

    // An entry takes the pair that it came from or, failing that, a free one with its key.
    const ownPairs = new Set(node.items);
    const taken = new Map(
      entries.flatMap((entry) => (entry.pair && ownPairs.has(entry.pair) ? [[entry.pair, entry] as const] : [])),
    );
    const placed = new Set(taken.values());
    for (const entry of entries.filter((each) => !placed.has(each))) {
      const pair = node.items.find((each) => !taken.has(each) && fold(textOf(this.old(each.key))) === fold(entry.key));
      if (pair) taken.set(pair, entry);
    }

    const splice: Splice = { slots, removed: new Set(), added: new Map() };
    const results = new Map<Entry, { value: Value; place: number }>();
    const merged: Value[] = [];
    let lastMerge = -1;
    node.items.forEach((pair, i) => {
      const slot = slots[i];
      const entry = taken.get(pair);
      if (slot && keepsMerge && isMerge(pair)) {
        merged.push(this.write({ ...slot, follows: true }, this.old(pair.value)));
        lastMerge = i;
      } else if (slot && entry) {
        const key = {
          node: pair.key,
          from: slot.from,
          opening: slot.from,
          to: pair.key.range[1],
          inFlow: true,
          hasKey: false,
          follows: false,
        };
        this.write(key, name(entry.key));
        results.set(entry, { value: this.write(slot, entry.value), place: i });
      } else splice.removed.add(i);
    });

    let last = -1;
    const own = entries.map((entry) => {
      const result = results.get(entry);
      if (result) {
        last = result.place;
        return result.value === entry.value ? entry : { ...entry, value: result.value };
      }
      const after = Math.max(last, lastMerge);
      addTo(splice.added, after, this.printEntry(node, slots[Math.max(after, 0)], entry));
      return entry;
    });
    this.splice(place, node, splice);
    const isUntouched = wanted === old && !merges.length && own.every((entry, i) => entry === entries[i]);
    return isUntouched ? old : withInherited(own, mergedEntries(merged));
  }
}

function writeEmptyFile(source: Source, print: Printer, wanted: Value): Change[] {
  const gap = source.text && !source.text.endsWith('\n') ? print.eol : '';
  const pairs = entriesOf(wanted).map((entry) => `${print.key(entry.key)}:${print.afterColon(entry.value, '', false)}`);
  const written = print.isJson ? print.afterColon(wanted, '', true, true).trimStart() : pairs.join(print.eol);
  return [insertion(source.text.length, gap + written + print.eol)];
}

export function rewrite(source: Source, wanted: Value | undefined, options: RewriteOptions = {}): Rewritten {
  if (source.error) throw new Refusal('The text has a mistake in it. Mend that first.');
  if (!wanted || wanted === source.root) return { changes: [], source, sharedBy: [] };
  if (source.root && source.root.type !== 'map')
    throw new Refusal('This file is a table, or at least not a map of content.');
  const print = new Printer(source, options.isJson === true);
  const { node } = source;
  const top = node && {
    node,
    from: node.range[0],
    opening: node.range[0],
    to: node.range[1],
    inFlow: false,
    hasKey: false,
    follows: !options.holdsAliases,
  };
  let rewriter = new Rewriter(source, print);
  let expected = top ? rewriter.write(top, wanted) : wanted;
  if (top && options.unsharedKey !== undefined && !isEqual(expected, wanted)) {
    rewriter = new Rewriter(source, print, { key: options.unsharedKey, anchors: rewriter.sharedBy });
    expected = rewriter.write(top, wanted);
  }
  const changes = joinChanges(top ? rewriter.changes : writeEmptyFile(source, print, wanted));
  const result = readSource(applyChanges(source.text, changes));
  if (result.error || !isEqual(result.root, expected) || (options.holdsAliases && !isEqual(result.root, wanted)))
    throw new Refusal('That cannot be written here without changing something else. Make this edit in the text.');
  return { changes, source: result, sharedBy: isEqual(expected, wanted) ? [] : [...rewriter.sharedBy] };
}
