import { beforeEach, expect, test } from 'vitest';
import { filesLoadedWith, findDefinition, topFiles } from './definitions';
import { dispatch, edit, forget, offsetOf, open, redo, select, setSaved, takeOutsideText, undo, unsavedTexts, useDocuments } from './documents';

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

test('undo and redo leave a change that was made outside', () => {
  setSaved('a', 'a: 1\nb: 2', false);
  append('0');
  takeOutsideText('a', 'a: 150\nb: 20');
  expect(undoneTexts(2)).toEqual(['a: 150\nb: 2', 'a: 150\nb: 2']);
  takeOutsideText('a', '# top\na: 150\nb: 2');
  redo();
  expect(textOf('a')).toBe('# top\na: 150\nb: 20');
});

test('the history ends at an edit that has been rewritten outside', () => {
  setSaved('a', 'a: 1.5\nb: 2', false);
  edit('a', [{ from: 5, to: 6, insert: '6' }]);
  append('0');
  takeOutsideText('a', 'a: 2.6\nb: 20');
  expect(undoneTexts(2)).toEqual(['a: 2.6\nb: 2', 'a: 2.6\nb: 2']);
  takeOutsideText('a', 'a: 2.6\nb: 7');
  redo();
  expect(textOf('a')).toBe('a: 2.6\nb: 7');
  append('1');
  expect(undoneTexts(2)).toEqual(['a: 2.6\nb: 7', 'a: 2.6\nb: 7']);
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
