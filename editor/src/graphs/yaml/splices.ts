// Takes items out of a list or a map, and puts others in, leaving the rest of its text as it is.
import { endsLine, indentTo, lineEnd, lineStart, nextLine, startsLine } from './source';
import type { Slot, Span } from './source';

export interface Change extends Span {
  insert: string;
}

export interface Splice {
  slots: Slot[];
  removed: Set<number>;
  /** New items, by the place of the slot that they follow, which stays. Those under -1 come first. */
  added: Map<number, string[]>;
}

export const insertion = (at: number, insert: string): Change => ({ from: at, to: at, insert });
const deletion = (from: number, to: number): Change => ({ from, to, insert: '' });

export function spaceBefore(text: string, at: number): number {
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return at;
}

function spaceAfter(text: string, at: number): number {
  while (text[at] === ' ' || text[at] === '\t') at++;
  return at;
}

/** At the end of a file that has no last line break, the break before them goes instead. */
function deleteLines(text: string, from: number, to: number): Change {
  const start = lineStart(text, from);
  const isLast = lineEnd(text, to) === text.length;
  return deletion(isLast && start > 1 ? lineEnd(text, lineStart(text, start - 1)) : start, nextLine(text, to));
}

/** Comments below an item, and further in than it, are its own. */
export function endWithComments(text: string, slot: Span): number {
  const depth = indentTo(text, slot.from).length;
  let end = lineEnd(text, slot.to);
  for (let next = nextLine(text, end); next < text.length; next = nextLine(text, end)) {
    const first = spaceAfter(text, next);
    if (text[first] !== '#' || first - next <= depth) break;
    end = lineEnd(text, first);
  }
  return end;
}

/** So are those just above it, and as far in. At the margin, they may be the file's. */
export function startWithComments(text: string, slot: Span): number {
  const indent = indentTo(text, slot.from);
  let start = slot.from;
  while (indent && lineStart(text, start) > 1) {
    const above = lineStart(text, lineStart(text, start) - 1);
    if (!text.startsWith(indent + '#', above)) break;
    start = above + indent.length;
  }
  return start;
}

const deleteWithComments = (text: string, slot: Span): Change =>
  deleteLines(text, startWithComments(text, slot), endWithComments(text, slot));

/** For a list of dashes, or a map with a key on each line. */
export function spliceBlock(text: string, eol: string, { slots, removed, added }: Splice): Change[] {
  const changes: Change[] = [];
  const first = added.get(-1);
  slots.forEach((slot, place) => {
    const newLine = eol + indentTo(text, slot.from);
    const after = added.get(place);
    if (place === 0 && first) {
      const replaces = removed.has(0);
      changes.push({
        from: slot.from,
        to: replaces ? lineEnd(text, slot.to) : slot.from,
        insert: first.join(newLine) + (replaces ? '' : newLine),
      });
    } else if (removed.has(place)) {
      const isAlone = startsLine(text, slot.from);
      changes.push(isAlone ? deleteWithComments(text, slot) : deletion(spaceBefore(text, slot.from), slot.to));
    }
    if (after) changes.push(insertion(endWithComments(text, slot), newLine + after.join(newLine)));
  });
  return changes;
}

function removeFromFlow(text: string, slot: Slot, hasLater: boolean): Change[] {
  const hasCommaBeside = slot.comma === spaceAfter(text, slot.to);
  const end = hasCommaBeside ? spaceAfter(text, slot.to) + 1 : slot.to;
  const comma = slot.comma === undefined || hasCommaBeside ? [] : [deletion(slot.comma, slot.comma + 1)];
  if (startsLine(text, slot.from)) {
    if (endsLine(text, end)) return [deleteWithComments(text, slot), ...comma];
    return [deletion(slot.from, spaceAfter(text, end)), ...comma];
  }
  if (hasLater && !endsLine(text, end)) return [deletion(slot.from, spaceAfter(text, end)), ...comma];
  return [deletion(spaceBefore(text, slot.from), end), ...comma];
}

/** Whether what is added after this slot of a flow takes a line of its own. */
export const hasOwnLine = (text: string, slot: Slot): boolean => startsLine(text, slot.from);

function addToFlow(text: string, eol: string, slot: Slot, keepsComma: boolean, items: string[]): Change[] {
  const end = slot.comma === spaceAfter(text, slot.to) ? slot.comma + 1 : slot.to;
  if (!hasOwnLine(text, slot) || !endsLine(text, end) || (keepsComma && end === slot.to))
    return [insertion(slot.to, ', ' + items.join(', '))];
  const newLine = eol + indentTo(text, slot.from);
  const lines = newLine + items.join(',' + newLine) + (keepsComma ? ',' : '');
  return [insertion(slot.to, keepsComma ? '' : ','), insertion(lineEnd(text, end), lines)];
}

/** For what is between braces or brackets. `opening` is just after the first of those. */
export function spliceFlow(text: string, eol: string, opening: number, { slots, removed, added }: Splice): Change[] {
  const changes: Change[] = [];
  const lastKept = slots.findLastIndex((_, place) => !removed.has(place));
  const endsWithComma = slots.at(-1)?.comma !== undefined;
  const first = added.get(-1);
  if (first) {
    const slot = slots.find((_, place) => !removed.has(place));
    const gap = slot && hasOwnLine(text, slot) ? ',' + eol + indentTo(text, slot.from) : ', ';
    changes.push(slot ? insertion(slot.from, first.join(gap) + gap) : insertion(opening, first.join(gap)));
  }
  slots.forEach((slot, place) => {
    if (removed.has(place)) {
      changes.push(...removeFromFlow(text, slot, place < lastKept));
      return;
    }
    const keepsComma = place < lastKept || endsWithComma;
    const after = added.get(place);
    if (after) changes.push(...addToFlow(text, eol, slot, keepsComma, after));
    if (!keepsComma && slot.comma !== undefined) changes.push(deletion(slot.comma, slot.comma + 1));
  });
  return changes;
}

/** Puts changes in order and joins those that meet. Those at one place keep their order. */
export function joinChanges(changes: Change[]): Change[] {
  const joined: Change[] = [];
  for (const change of [...changes].sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && change.from <= last.to) {
      last.to = Math.max(last.to, change.to);
      last.insert += change.insert;
    } else if (change.insert || change.to > change.from) joined.push({ ...change });
  }
  return joined;
}

export function applyChanges(text: string, changes: readonly Change[]): string {
  let result = '';
  let done = 0;
  for (const { from, to, insert } of changes) {
    result += text.slice(done, from) + insert;
    done = to;
  }
  return result + text.slice(done);
}
