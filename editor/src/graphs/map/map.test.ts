import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { at, inOrder, type Edit } from '../model/edits';
import { must, problemsOf, scratchFolder } from '../testing/library';
import { Dice } from '../testing/styles';
import { rewrite } from '../yaml/rewrite';
import { readSource } from '../yaml/source';
import { gripsOf, insertPoint, removePoint, renumberWaits } from './grips';
import { pointAlong, segmentsOf, shapesOf, type PathShape, type VolumeShape } from './shapes';
import { lengthOf, step, ZERO, type Vector } from './vectors';
import { outlineOf, planesFor, snapped } from './view';

function edited(before: string, edit: Edit): string {
  const source = readSource(before);
  return rewrite(source, edit(source.root)).source.text;
}

const firstShape = (written: string) => shapesOf('', readSource(written).root)[0];

function dragged(before: string, label: string, shift: Vector): string {
  const shape = firstShape(before);
  const grip = must(gripsOf(shape).find((each) => each.label === label));
  return edited(before, at(shape.keys, grip.moveTo(step(grip.at, shift))));
}

test.each<[string, string, Vector, string]>([
  [
    'paths: {P: {points: [[0.10, 1.0, 2e0], [5, 0, 0]]}}',
    'point 0',
    [0.2, 0, 0],
    'paths: {P: {points: [[0.3, 1.0, 2e0], [5, 0, 0]]}}',
  ],
  [
    'paths:\n  P:\n    points:\n    - - 1 # x\n      - 2\n      - 3\n',
    'point 0',
    [1, 0, 0],
    'paths:\n  P:\n    points:\n    - - 2 # x\n      - 2\n      - 3\n',
  ],
  [
    'paths: {P: {points: [&a [0, 0, 0], [5, 0, 0], *a]}}',
    'all of it',
    [1, 0, 1],
    'paths: {P: {points: [&a [1, 0, 1], [6, 0, 1], *a]}}',
  ],
  ['paths: {P: {points: [&a [0, 0, 0], *a]}}', 'point 1', [1, 0, 0], 'paths: {P: {points: [&a [0, 0, 0], [1, 0, 0]]}}'],
  [
    'paths: {P: {kind: bezier, points: [[0, 0, 0], [5, 0, 0]]}}',
    'leave of point 0',
    [1, 0, 2],
    'paths: {P: {kind: bezier, points: [{position: [0, 0, 0], leave: [1, 0, 2]}, [5, 0, 0]]}}',
  ],
  [
    'paths: {P: {points: [[1, 0, 0]], placement: {scale: [2, 2, 2]}}}',
    'all of it',
    [1, 0, 0],
    'paths: {P: {points: [[1, 0, 0]], placement: {scale: [2, 2, 2], translation: [1, 0, 0]}}}',
  ],
  [
    'paths: {P: {points: [[0, 0, 0]], placement: {rotation: {axis: [0, 1, 0], degrees: 90}, scale: [2, 2, 2]}}}',
    'point 0',
    [0, 0, -4],
    'paths: {P: {points: [[2, 0, 0]], placement: {rotation: {axis: [0, 1, 0], degrees: 90}, scale: [2, 2, 2]}}}',
  ],
  ['volumes: {V: {radius: 2}}', 'all of it', [1, 0, 0], 'volumes: {V: {radius: 2, centre: [1, 0, 0]}}'],
  ['volumes: {V: {radius: 2}}', 'side −x', [-1, 0, 5], 'volumes: {V: {radius: 3}}'],
  [
    'volumes: {V: {centre: [0, 0, 0], size: [2, 2, 2]}}',
    'side +z',
    [0, 0, 2],
    'volumes: {V: {centre: [0, 0, 1], size: [2, 2, 4]}}',
  ],
  [
    'volumes: {V: {size: [2, 2, 2]}}',
    'side +x',
    [-9, 0, 0],
    'volumes: {V: {size: [0.01, 2, 2], centre: [-0.995, 0, 0]}}',
  ],
  [
    '{"scenario": {"actors": {"A": {"at": [1, 2, 3]}}}}',
    'its place',
    [0.5, 0, 0],
    '{"scenario": {"actors": {"A": {"at": [1.5, 2, 3]}}}}',
  ],
])('in %j, dragging %s by %j changes only those numbers', (before, label, shift, after) => {
  expect(dragged(before, label, shift)).toBe(after);
});

test('a patrol waits at the same places after a point comes or goes', () => {
  const file = (points: string, waits: string) =>
    `paths: {P: {points: [${points}]}}\npatrols: {R: {path: p, waits: [${waits}]}, S: {waits: {point: 1, wait: 1}}}`;
  const before = file(
    '[0, 0, 0], [1, 0, 0], [2, 0, 0]',
    '{point: 0, wait: 1}, {point: 1, wait: 2}, {point: 2, wait: 3}',
  );
  expect(edited(before, inOrder(at(['paths', 'P'], insertPoint(1, [0.5, 0, 0])), renumberWaits('P', 1, 1)))).toBe(
    file(
      '[0, 0, 0], [0.5, 0, 0], [1, 0, 0], [2, 0, 0]',
      '{point: 0, wait: 1}, {point: 2, wait: 2}, {point: 3, wait: 3}',
    ),
  );
  expect(edited(before, inOrder(at(['paths', 'P'], removePoint(1)), renumberWaits('P', 1, -1)))).toBe(
    file('[0, 0, 0], [2, 0, 0]', '{point: 0, wait: 1}, {point: 1, wait: 3}'),
  );
});

test('an axis that is not dragged stays off the grid', () => {
  expect(snapped([0.13, 0.13, 0.13], [1, 0, 0.1], 0.5)).toEqual([1, 0.13, 0.13]);
});

test('a turned box is outlined by its corners', () => {
  const box = firstShape('volumes: {V: {size: [4, 1, 2], rotation: {axis: [0, 1, 0], degrees: 90}}}') as VolumeShape;
  const corners = outlineOf({ plane: planesFor('y')[0], centre: ZERO, scale: 1, width: 0, height: 0 }, box);
  expect(new Set(corners.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`))).toEqual(
    new Set(['-1,-2', '1,-2', '1,2', '-1,2']),
  );
});

/** The place at a share of the length of the curve that the map draws. */
function placeAt(path: PathShape, share: number): Vector {
  const points = segmentsOf(path).flatMap((segment) =>
    Array.from({ length: 4001 }, (_, i) => pointAlong(segment, i / 4000)),
  );
  let length = 0;
  const lengths = points.map((point, i) => (length += i && lengthOf(step(point, points[i - 1], -1))));
  return points[lengths.findIndex((each) => each >= share * length)];
}

test('every kind of path is drawn where the library runs an actor along it', () => {
  const path = join(scratchFolder(), 'rail.yaml');
  const kinds = [
    'kind: linear',
    'kind: bezier',
    'kind: hermite',
    'knots: uniform',
    'knots: chordal',
    'knots: centripetal',
  ];
  for (let seed = 0; seed < 2 * kinds.length; seed++) {
    const dice = new Dice(seed);
    const vector = () => `[${[0, 1, 2].map(() => dice.below(9) - 4).join(', ')}]`;
    const kind = kinds[seed >> 1];
    const points = [0, 1, 2, 3].map(() =>
      /bezier|hermite/.test(kind) ? `{position: ${vector()}, arrive: ${vector()}, leave: ${vector()}}` : vector(),
    );
    const placement = `{translation: ${vector()}, rotation: {axis: [0, 0.6, 0.8], degrees: 40}, scale: [1, 2, 0.5]}`;
    const paths = `paths: {P: {${kind}, closed: ${seed % 2 === 1}, points: [${points.join(', ')}], placement: ${placement}}}`;
    const script = Array(4).fill('{advance: 1}, {expect: A, at: [1000, 0, 0]}');
    writeFileSync(
      path,
      `${paths}
timelines: {T: {groups: {Rider: A}, tracks: {r: {kind: rail, group: Rider, path: P, keys: {0: 0, 5: 1}}}}}
graphs: {G: {nodes: {go: {kind: start, then: ride}, ride: {kind: timeline, timeline: T}}}}
scenario: {actors: {A: {at: [0, 0, 0]}}, script: [{start_level: G}, ${script.join(', ')}]}
`,
    );
    // Each expectation fails, and so says where the actor is.
    const places = [...problemsOf('run', path, '--quiet').matchAll(/it is at \[(.*)\]/g)].map(
      (found) => found[1].split(',').map(Number) as unknown as Vector,
    );
    expect(places).toHaveLength(4);
    places.forEach((place, i) =>
      expect(lengthOf(step(place, placeAt(firstShape(paths) as PathShape, (i + 1) / 5), -1)), paths).toBeLessThan(0.02),
    );
  }
});
