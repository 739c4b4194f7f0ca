import { beforeEach, expect, test } from 'vitest';
import { filesLoadedWith, findDefinition, topFiles } from './definitions';
import { dispatch, edit, forget, offsetOf, open, redo, select, setSaved, undo, unsavedTexts, useDocuments } from './documents';

const textOf = (path: string) => useDocuments.getState().docs.get(path)!.text;
const append = (insert: string, merge?: string) => edit('a', [{ from: textOf('a').length, to: textOf('a').length, insert }], { merge });
const type = (insert: string) => dispatch('a', { changes: { from: textOf('a').length, insert }, userEvent: 'input.type' });

function undoneTexts(count: number): string[] {
  return Array.from({ length: count }, () => (undo(), textOf('a')));
}

beforeEach(() => [...useDocuments.getState().docs.keys()].forEach(forget));

test('typing and the edits of a panel are undone in one order, each by itself', () => {
  setSaved('a', '', false);
  type('t');
  type('u');
  append('1');
  append('2');
  type('v');
  expect(undoneTexts(4)).toEqual(['tu12', 'tu1', 'tu', '']);
  expect(unsavedTexts()).toEqual({});
  redo();
  expect(unsavedTexts()).toEqual({ a: 'tu' });
});

test('the edits of one drag are one step, though it selects as it goes', () => {
  setSaved('a', '', false);
  append('1', 'first');
  select('a', { from: 0, to: 1 }, 'map');
  append('2', 'first');
  append('3', 'second');
  expect(undoneTexts(2)).toEqual(['12', '']);
});

test('undo goes to the file that a panel has edited, though another is open', () => {
  setSaved('a', '', false);
  setSaved('b', '', false);
  open('b');
  append('1');
  expect(undoneTexts(1)).toEqual(['']);
});

test('a read-only document takes no edit', () => {
  setSaved('a', 'x', true);
  append('1');
  expect(textOf('a')).toBe('x');
});

test('a column counts characters', () => {
  setSaved('a', 'x\n🔥한b', false);
  expect(offsetOf('a', { line: 2, column: 3 })).toBe(5);
});

test('a name is looked for in its own game first, and a ring of includes has a top', () => {
  setSaved('a.yaml', 'effects: {Burn: }', false);
  setSaved('b/game.yaml', 'include: [..\\c.yaml, {path: ./part.yaml}]', false);
  setSaved('b/part.yaml', '', false);
  setSaved('c.yaml', 'effects: {BURN: }', false);
  setSaved('x.yaml', 'extends: y.yaml', false);
  setSaved('y.yaml', 'include: x.yaml', false);
  expect(topFiles()).toEqual(['a.yaml', 'b/game.yaml', 'x.yaml']);
  expect(filesLoadedWith('b/part.yaml')).toEqual(['b/part.yaml', 'b/game.yaml', 'c.yaml']);
  open('b/part.yaml');
  expect(findDefinition('effects', 'burn')?.path).toBe('c.yaml');
});
