import { expect, test } from 'vitest';
import { Dice } from '../testing/styles';
import { layOut, makeRoom, placeNewcomers, type Box, type Point } from './layout';

function someGraph(seed: number, count: number, wires: number) {
  const dice = new Dice(seed);
  const boxes = Array.from({ length: count }, (_, i) => ({
    name: `n${i}`,
    width: 110 + dice.below(170),
    height: 28 + dice.below(160),
  }));
  return {
    boxes,
    links: Array.from({ length: wires }, () => ({ from: dice.pick(boxes).name, to: dice.pick(boxes).name })),
  };
}

function overlapsOf(positions: Map<string, Point>, boxes: Box[]): string[] {
  const placed = boxes.map((box) => ({ ...box, ...positions.get(box.name)! }));
  const meets = (a: (typeof placed)[0], b: typeof a) =>
    !(a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y);
  return placed.flatMap((a, i) =>
    placed
      .slice(0, i)
      .filter((b) => meets(a, b))
      .map((b) => `${a.name} ${b.name}`),
  );
}

test.each([
  [1, 0],
  [20, 10],
  [20, 30],
  [120, 150],
])('no node of %i with %i wires covers another, even after some have come and some have grown', (count, wires) => {
  const { boxes, links } = someGraph(count + wires, count + 3, wires);
  const { positions } = layOut(boxes.slice(3), links);
  expect(overlapsOf(positions, boxes.slice(3))).toEqual([]);
  placeNewcomers(positions, boxes, links);
  expect(overlapsOf(positions, boxes)).toEqual([]);
  const grown = boxes.filter((_, i) => i % 5 === 0);
  for (const box of grown) box.height += 200;
  makeRoom(positions, boxes, new Set(grown.map(({ name }) => name)));
  expect(overlapsOf(positions, boxes)).toEqual([]);
});

test.each([1000, 20_000])('a chain of %i nodes runs from left to right', (count) => {
  const { boxes } = someGraph(0, count, 0);
  const links = boxes.slice(1).map(({ name }, i) => ({ from: boxes[i].name, to: name }));
  const { positions } = layOut(boxes, links);
  expect(links.filter(({ from, to }) => positions.get(from)!.x >= positions.get(to)!.x)).toEqual([]);
});
