// Joins two people's changes to one text, where they are to different lines.
import { Chunk } from '@codemirror/merge';
import { Text } from '@codemirror/state';
import type { TextEdit } from './documents';

/** As whole lines, where the last line too is taken to have a line end. */
function changesBetween(old: string, now: string): TextEdit[] {
  const chunks = Chunk.build(Text.of(old.split('\n')), Text.of(now.split('\n')), { timeout: 200 });
  return chunks.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: `${now}\n`.slice(fromB, toB) }));
}

/** Where each run of lines that differs starts, in `mine`. */
export function differencesFrom(theirs: string, mine: string): number[] {
  return Chunk.build(Text.of(theirs.split('\n')), Text.of(mine.split('\n')), { scanLimit: 500 }).map(({ fromB }) => Math.min(fromB, mine.length));
}

/** Null if a change of one side overlaps or touches a different one of the other. */
export function merge(origin: string, mine: string, theirs: string): string | null {
  const changes = [...changesBetween(origin, mine), ...changesBetween(origin, theirs)].sort((a, b) => a.from - b.from);
  const whole = `${origin}\n`;
  let result = '';
  let last: TextEdit | undefined;
  for (const change of changes) {
    if (last?.from === change.from && last.to === change.to && last.insert === change.insert) continue;
    if (last && change.from <= last.to) return null;
    result += whole.slice(last?.to ?? 0, change.from) + change.insert;
    last = change;
  }
  return (result + whole.slice(last?.to ?? 0)).slice(0, -1);
}
