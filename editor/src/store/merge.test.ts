import { expect, test } from 'vitest';
import { merge } from './merge';

test('changes to one line, or to neighbours, are not joined unless they are the same', () => {
  expect(merge('a: 1, b: 1\n', 'a: 2, b: 1\n', 'a: 1, b: 2\n')).toBeNull();
  expect(merge('a:\n  b: 1\n', 'c:\n  b: 1\n', 'a:\n  b: 2\n')).toBeNull();
  expect(merge('a: 1\n', 'a: 2\n', 'a: 2\n')).toBe('a: 2\n');
});

test('any two changes that are far apart are both kept', () => {
  const lines = ['alpha: 1', 'bravo: 2', 'charlie: 3', 'delta: 4', 'echo: 5', 'foxtrot: 6', 'golf: 7', 'hotel: 8', 'india: 9'];
  const changes = [0, 1].flatMap((removed) => [[], ['X'], ['X', '한']].map((added) => ({ removed, added })));
  for (const end of ['', '\n']) {
    for (const [early, late] of [[0, 5], [1, 8], [0, 9]]) {
      for (const a of changes) {
        for (const b of changes) {
          const mine = lines.toSpliced(early, a.removed, ...a.added);
          const theirs = lines.toSpliced(late, b.removed, ...b.added);
          const both = theirs.toSpliced(early, a.removed, ...a.added);
          const [origin, ...sides] = [lines, mine, theirs].map((text) => text.join('\n') + end);
          expect(merge(origin, sides[0], sides[1])).toBe(both.join('\n') + end);
          expect(merge(origin, sides[1], sides[0])).toBe(both.join('\n') + end);
        }
      }
    }
  }
});
