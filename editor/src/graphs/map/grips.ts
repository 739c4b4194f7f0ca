// What can be dragged on each shape, and the edit that a drag makes. Only the numbers that change are written again.
import { at, inOrder, putBeside, type Edit } from '../model/edits';
import { changeEach, get, isSameName, itemsOf, list, put, text, textOf, type Value } from '../yaml/values';
import { numberOf, pointAlong, pointsIn, segmentsOf, type PathShape, type Shape, type VolumeShape } from './shapes';
import { AXES, dot, each, lengthOf, rotate, step, times, toLocal, toWorld, ZERO, type Vector } from './vectors';

export interface Grip {
  label: string;
  look: 'whole' | 'point' | 'tangent' | 'side';
  /** In the world. */
  at: Vector;
  /** Of a path: the point that it is, or is a tangent of. */
  point?: number;
  /** Of a side: the only way that it moves. */
  way?: Vector;
  /** An edit of the shape's own value. */
  moveTo: (to: Vector) => Edit;
}

const LEAST_SIZE = 0.01;

/** Without the noise of the arithmetic. */
const rounded = (number: number): string => String(Number(number.toFixed(4)));

function withNumber(old: Value | undefined, number: number): Value {
  return old && textOf(old) !== '' && rounded(numberOf(old)) === rounded(number) ? old : text(rounded(number));
}

export function setVector(to: Vector): Edit {
  return (old) => {
    const items = to.map((number, i) => withNumber(itemsOf(old)[i], number));
    if (!old && !lengthOf(to)) return old;
    return items.every((item, i) => item === itemsOf(old)[i]) ? old : list(items);
  };
}

const setKey =
  (key: string, edit: Edit): Edit =>
  (map) =>
    put(map, key, edit(get(map, key)));

function inPoints(key: string, editOf: (place: number) => Edit): Edit {
  return setKey('points', (points) => {
    const all = pointsIn(points);
    const changed = all.map(
      (old, i) =>
        putBeside(old, 'position', key, editOf(i)(old.type === 'map' || key !== 'position' ? get(old, key) : old)) ??
        old,
    );
    if (changed.every((point, i) => point === all[i])) return points;
    return all[0] === points ? changed[0] : list(changed);
  });
}

const inPoint = (place: number, key: string, edit: Edit): Edit =>
  inPoints(key, (i) => (i === place ? edit : inOrder()));

export const setPoint = (place: number, position: Vector): Edit => inPoint(place, 'position', setVector(position));

function pathGrips(path: PathShape): Grip[] {
  const { points, placement, kind } = path;
  const start = toWorld(placement, points.at(0)?.position ?? ZERO);
  const moveWhole = (to: Vector): Edit => {
    const shift = step(to, start, -1);
    if (get(path.entry.value, 'placement'))
      return setKey('placement', setKey('translation', setVector(step(placement.translation, shift))));
    return inPoints('position', (i) => setVector(step(points[i].position, shift)));
  };
  // A Hermite tangent is drawn where the same curve's Bézier handle would be.
  const reaches =
    kind === 'bezier' ? { arrive: 1, leave: 1 } : kind === 'hermite' ? { arrive: -1 / 3, leave: 1 / 3 } : undefined;
  const gripsOfPoint = ({ position, ...tangents }: PathShape['points'][number], i: number): Grip[] => [
    ...(['arrive', 'leave'] as const).flatMap((key): Grip[] => {
      const isUnused = !path.isClosed && i === (key === 'arrive' ? 0 : points.length - 1);
      if (!reaches || isUnused) return [];
      const moveTo = (to: Vector) =>
        inPoint(i, key, setVector(times(step(toLocal(placement, to), position, -1), 1 / reaches[key])));
      return [
        {
          label: `${key} of point ${i}`,
          look: 'tangent',
          point: i,
          at: toWorld(placement, step(position, tangents[key], reaches[key])),
          moveTo,
        },
      ];
    }),
    {
      label: `point ${i}`,
      look: 'point',
      point: i,
      at: toWorld(placement, position),
      moveTo: (to) => setPoint(i, toLocal(placement, to)),
    },
  ];
  return [{ label: 'all of it', look: 'whole', at: start, moveTo: moveWhole }, ...points.flatMap(gripsOfPoint)];
}

function volumeGrips({ centre, size, radius, rotation }: VolumeShape): Grip[] {
  const whole: Grip = {
    label: 'all of it',
    look: 'whole',
    at: centre,
    moveTo: (to) => setKey('centre', setVector(to)),
  };
  const sides = AXES.flatMap((axis, i) =>
    [1, -1].map((sign): Grip => {
      const way = times(size ? rotate(rotation, axis) : axis, sign);
      const from = step(centre, way, size ? size[i] / 2 : radius);
      const moveTo = (to: Vector): Edit => {
        const outward = dot(step(to, from, -1), way);
        if (!size) return setKey('radius', (old) => withNumber(old, Math.max(radius + outward, LEAST_SIZE)));
        // The opposite side stays where it is.
        const length = Math.max(size[i] + outward, LEAST_SIZE);
        return inOrder(
          setKey('centre', setVector(step(centre, way, (length - size[i]) / 2))),
          setKey('size', setVector(each((other) => (other === i ? length : size[other])))),
        );
      };
      return { label: `side ${sign > 0 ? '+' : '−'}${'xyz'[i]}`, look: 'side', at: from, way, moveTo };
    }),
  );
  return [whole, ...sides];
}

/** The first moves the whole shape. */
export function gripsOf(shape: Shape): Grip[] {
  if (shape.sort === 'path') return pathGrips(shape);
  if (shape.sort === 'volume') return volumeGrips(shape);
  return [{ label: 'its place', look: 'whole', at: shape.at, moveTo: (to) => setKey('at', setVector(to)) }];
}

// ---- Adding and removing points ----

/** Where a new point after that one would go: halfway along the curve, or else on past the end. */
export function placeAfter(path: PathShape, place: number): Vector {
  const segment = segmentsOf(path).at(place);
  if (segment && place >= 0) return toLocal(path.placement, pointAlong(segment, 0.5));
  const [before, last] = [path.points.at(-2)?.position, path.points.at(-1)?.position];
  return last ? step(last, before ? step(last, before, -1) : AXES[0]) : ZERO;
}

export function insertPoint(place: number, position: Vector): Edit {
  return setKey('points', (points) =>
    list(pointsIn(points).toSpliced(place, 0, list(position.map((number) => text(rounded(number)))))),
  );
}

export const removePoint = (place: number): Edit =>
  setKey('points', (points) => list(pointsIn(points).toSpliced(place, 1)));

/** Of a whole file. A patrol's waits go by the places of points, so they must follow when one comes or goes. */
export function renumberWaits(path: string, place: number, change: 1 | -1): Edit {
  const renumbered = (wait: Value) => {
    const point = numberOf(get(wait, 'point'));
    if (point < place || !get(wait, 'point')) return wait;
    return point === place && change < 0 ? undefined : put(wait, 'point', text(String(point + change)));
  };
  const inWaits: Edit = (waits) =>
    waits?.type === 'list' ? changeEach(waits, renumbered) : waits && renumbered(waits);
  return at(
    ['patrols'],
    (patrols) =>
      patrols &&
      changeEach(patrols, (patrol) =>
        isSameName(textOf(get(patrol, 'path')), path) ? setKey('waits', inWaits)(patrol) : patrol,
      ),
  );
}
