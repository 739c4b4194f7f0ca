// Where an offset is in the tree of a YAML text, even one that is half typed.
import { isMap, isNode, isPair, isScalar, isSeq, parseDocument, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { nameOf } from '../../store/definitions';

/** One level down: to the value of a map's key, or with no key to an item of a list. */
export interface Step {
  from: YAMLMap | YAMLSeq;
  key?: string;
}

export interface Spot {
  /** From the top of the file. For a key, the last step is to that key's value. */
  trail: Step[];
  scalar: Scalar;
  isKey: boolean;
}

const covers = (node: unknown, offset: number) => isNode(node) && !!node.range && node.range[0] <= offset && offset <= node.range[1];

/** Undefined between scalars, and in a comment. */
export function spotAt(node: unknown, offset: number, trail: Step[] = []): Spot | undefined {
  if (isScalar(node)) return covers(node, offset) && node.source ? { trail, scalar: node, isKey: false } : undefined;
  if (!isMap(node) && !isSeq(node)) return undefined;
  for (const item of node.items) {
    const key = isPair(item) && isScalar(item.key) ? item.key : undefined;
    const inner = [...trail, { from: node, key: key && nameOf(key) }];
    if (key && covers(key, offset)) return { trail: inner, scalar: key, isKey: true };
    const value = isPair(item) ? item.value : item;
    const found = covers(value, offset) ? spotAt(value, offset, inner) : undefined;
    if (found) return found;
  }
  return undefined;
}

/** Stands for the cursor, so that there is a scalar to find where nothing has been typed. */
export const CURSOR = '\ue000';

export interface Typing extends Spot {
  /** Where the scalar starts in the whole text, after any quote. */
  start: number;
  /** A word that is alone in its block may become a key, or stay as the value. */
  mayBeValue: boolean;
}

/** Only the top-level key that the offset is under matters, and a long file is slow to parse. */
function sectionAround(text: string, offset: number): [number, number] {
  const starts = [...text.matchAll(/^[a-z_]+:/gm)].map((match) => match.index);
  return [starts.findLast((start) => start <= offset) ?? 0, starts.find((start) => start > offset) ?? text.length];
}

export function typingAt(text: string, offset: number): Typing | undefined {
  const [from, to] = sectionAround(text, offset);
  const before = text.slice(from, offset);
  const after = text.slice(offset, to);
  const find = (rest: string, mayBeValue: (spot: Spot) => boolean): Typing | undefined => {
    const document = parseDocument(before + CURSOR + rest, { uniqueKeys: false, prettyErrors: false });
    const spot = spotAt(document.contents, before.length + 1);
    if (!spot?.scalar.source?.includes(CURSOR)) return undefined;
    const isQuoted = spot.scalar.type?.startsWith('QUOTE') ?? false;
    return { ...spot, start: from + spot.scalar.range![0] + Number(isQuoted), mayBeValue: mayBeValue(spot) };
  };

  const plain = find(after, () => false);
  const lineStart = before.lastIndexOf('\n') + 1;
  const restOfLine = /^[^\s:,{}[\]]*(?= *(#.*)?(\n|$))/.exec(after);
  const isLoneWord = restOfLine && /^ *(- +)*[^\s:,{}[\]#'"]*$/.test(before.slice(lineStart));
  const goesOnFromAbove = plain && !plain.isKey && plain.start < from + lineStart;
  if (!isLoneWord || goesOnFromAbove || plain?.trail.at(-1)?.from.flow) return plain;
  const asKey = `${restOfLine[0]}:${after.slice(restOfLine[0].length)}`;
  return find(asKey, ({ trail }) => trail.length > 1 && trail.at(-1)!.from.items.length === 1);
}
