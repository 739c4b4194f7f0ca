import { expect, test } from 'vitest';
import { changedLines } from './edits';

function shown(before: Record<string, string>, after: Record<string, string>): string[] {
  return changedLines(before, after).map(({ path, line, parts, isAdded }) => {
    const text = parts.map((part, index) => (index % 2 && part ? `<${part}>` : part)).join('');
    return `${isAdded ? '+' : '-'}${path}:${line} ${text}`;
  });
}

test('an edit to one of several equal lines is found at its own place', () => {
  const before = 'Slow:\n  duration: 1\nStun:\n  duration: 1\n';
  expect(shown({ a: before }, { a: before.replace('1', '25') })).toEqual(['-a:2 duration: <1>', '+a:2 duration: <25>']);
});

test('a new order is an edit, and so is a file that comes or goes', () => {
  expect(shown({ a: '- Bash\n- Slash\n' }, { a: '- Slash\n- Bash\n' })).not.toEqual([]);
  expect(shown({ a: 'x: 1\n', b: 'same' }, { b: 'same', c: '\ny: 2' })).toEqual(['-a:1 <x: 1>', '+c:2 <y: 2>']);
});
