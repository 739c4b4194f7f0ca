// The lines that differ between two versions of some files.
import { Chunk } from '@codemirror/merge';
import { Text } from '@codemirror/state';

export interface ChangedLine {
  path: string;
  /** From 1, in the version that has it. */
  line: number;
  /** Without its indent. Every second part, from the second, is one that has changed. */
  parts: string[];
  isAdded: boolean;
}

function linesOf(path: string, text: Text, chunk: Chunk, isAdded: boolean): ChangedLine[] {
  const [from, to] = isAdded ? [chunk.fromB, chunk.toB] : [chunk.fromA, chunk.toA];
  const cuts = chunk.changes.flatMap(({ fromA, toA, fromB, toB }) => (isAdded ? [fromB, toB] : [fromA, toA]).map((at) => from + at));
  const lines: ChangedLine[] = [];
  for (let at = from; at < Math.min(to, text.length); ) {
    const line = text.lineAt(at);
    at = line.to + 1;
    const start = line.to - line.text.trimStart().length;
    const edges = [start, ...cuts.map((cut) => Math.min(Math.max(cut, start), line.to)), line.to];
    const parts = edges.slice(1).map((end, index) => text.sliceString(edges[index]!, end));
    if (start < line.to) lines.push({ path, line: line.number, parts, isAdded });
  }
  return lines;
}

/** Each version has the texts by path. Blank lines are left out. */
export function changedLines(before: Record<string, string>, after: Record<string, string>): ChangedLine[] {
  return Object.keys({ ...before, ...after }).flatMap((path) => {
    const [old, now] = [before[path], after[path]].map((text = '') => Text.of(text.split('\n'))) as [Text, Text];
    const chunks = Chunk.build(old, now, { scanLimit: 500 });
    return chunks.flatMap((chunk) => [...linesOf(path, old, chunk, false), ...linesOf(path, now, chunk, true)]);
  });
}
