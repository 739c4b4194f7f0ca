import { expect, test } from 'vitest';
import { activityOf, withFewerDigits } from './lighting';
import { requestText, type Line } from './protocol';
import { withNews } from './state';

const line = (number: number): Line => ({ number, frame: number, time: number, kind: 'event', text: `line ${number}`, actor: '1' });
const numbers = (lines: Line[]) => lines.map(({ number }) => number);

test('lines that a restore has undone are dropped', () => {
  expect(numbers(withNews([1, 4, 6].map(line), { standing: 5, last: 9, gap: false, lines: [line(9)] }))).toEqual([1, 4, 9]);
});

test('no news leaves the lines as they are', () => {
  const lines = [line(1)];
  expect(withNews(lines, { standing: 7, last: 7, gap: false, lines: [] })).toBe(lines);
});

test('a gap in the log is marked, and only the latest lines are kept', () => {
  const old = Array.from({ length: 5000 }, (_, index) => line(index + 1));
  const lines = withNews(old, { standing: 5000, last: 9000, gap: true, lines: [line(9000)] });
  expect(lines).toHaveLength(5000);
  expect(lines.slice(-3).map(({ kind }) => kind)).toEqual(['event', 'gap', 'event']);
});

test('a value cannot add a line to a request', () => {
  expect(requestText('view', { find: 'a\nactor=1', frame: undefined, count: 0 })).toBe('view\nfind=a actor=1\ncount=0');
});

test('a graph that has ended is still lit by its signals', () => {
  const signal = { graph: 'Whirl', from: 'a', output: 'out', to: 'b', input: 'in', age: 0 };
  const keep = { serial: '1', name: 'Keep', variables: [{ name: 'won', value: 'false' }], waiting: [{ node: 'rest', state: 'due' as const, left: 2 }] };
  const stop = { ...line(1), graph: 'Whirl', node: 'b' };
  expect(activityOf({ id: '1', name: 'Hero', exists: true, graphs: [keep], signals: [signal] }, stop)).toEqual([
    { graph: 'Keep', signals: [], active: [{ node: 'rest', note: 'due in 2.00 s' }], variables: { won: 'false' } },
    { graph: 'Whirl', signals: [signal], active: [], variables: {}, stoppedAt: 'b' },
  ]);
});

test('long numbers are shortened, and names are left alone', () => {
  expect(withFewerDigits('0.966666666667 left, -12345.678901, 0.000012345678 of v1.23456')).toBe('0.9667 left, -12345.68, 0.00001235 of v1.23456');
});
