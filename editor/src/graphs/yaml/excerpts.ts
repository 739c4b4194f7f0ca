// An entry's own text, with its comments, so that a copy of it is written as it was.
import { isAlias } from 'yaml';
import { Printer } from './printer';
import { Refusal, rewrite } from './rewrite';
import { indentTo, lineEnd, lineStart, readSource, spanOf, startsLine, type Source } from './source';
import { applyChanges, endWithComments, joinChanges, spaceBefore, startWithComments, type Change } from './splices';
import { entriesOf, isEqual, type Entry, type Value } from './values';

/**
 * It stands alone: it is not indented, and has values in place of aliases, and no anchors.
 * Undefined for an entry of one bare line, which has nothing to lose, and for one that shares its lines.
 */
export function excerptOf(source: Source, entry: Entry): string | undefined {
  const { text } = source;
  const span = spanOf(source, entry);
  if (!span || !source.values.has(entry.pair!.key) || !startsLine(text, span.from)) return undefined;
  const rest = /^([ \t]*,)?[ \t]*(#|$)/.exec(text.slice(span.to, lineEnd(text, span.to)));
  const [from, to] = [lineStart(text, startWithComments(text, span)), endWithComments(text, span)];
  if (!rest || !(rest[2] || lineEnd(text, from) < to)) return undefined;

  const print = new Printer(source, false);
  const changes: Change[] = [{ from: span.to, to: span.to + (rest[1]?.length ?? 0), insert: '' }];
  for (const [node, value] of source.values) {
    const [start, end] = node.range;
    if (start < span.from || start > span.to) continue;
    if (isAlias(node)) changes.push({ from: start, to: end, insert: print.inline(value, true) });
    else if (node.anchor) {
      const anchor = `&${node.anchor}`;
      const at = text.lastIndexOf(anchor, start);
      changes.push({ from: spaceBefore(text, at), to: at + anchor.length, insert: '' });
    }
  }
  const own = applyChanges(text.slice(0, to), joinChanges(changes)).slice(from);
  const indent = new RegExp(`^[ \\t]{0,${indentTo(text, span.from).length}}`);
  return own.split(/\r?\n/).map((line) => line.replace(indent, '')).join('\n');
}

/** Gives `value` the text of an excerpt, edited to have that key and to mean that value. */
export function writtenAs(excerpt: string | undefined, key: string, value: Value): Value {
  if (excerpt === undefined) return value;
  try {
    const source = readSource(excerpt + '\n');
    const [entry] = entriesOf(source.root);
    const pairOf = (name: string) => entriesOf(entry?.value).find((each) => each.key === name)?.pair;
    const own = value.type === 'map' ? { ...value, entries: value.entries.map((each) => ({ ...each, pair: pairOf(each.key) })) } : value;
    const edited = rewrite(source, { type: 'map', entries: [{ ...entry, key, value: own }] }).source;
    return isEqual(entriesOf(edited.root)[0]?.value, value) ? { ...value, excerpt: edited.text.slice(0, -1) } : value;
  } catch (thrown) {
    if (thrown instanceof Refusal) return value;
    throw thrown;
  }
}
