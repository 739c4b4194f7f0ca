// The paths, volumes and placed actors of a file, as the library will understand them.
import { isTrue } from '../model/graph';
import { entriesOf, fold, get, itemsOf, textOf, type Entry, type Value } from '../yaml/values';
import { each, lengthOf, step, times, toWorld, ZERO, type Placement, type Rotation, type Vector } from './vectors';

interface Named {
  id: string;
  file: string;
  name: string;
  entry: Entry;
  /** The keys that lead to it from the top of its file. */
  keys: string[];
}

export interface PathPoint {
  position: Vector;
  arrive: Vector;
  leave: Vector;
}

export interface PathShape extends Named {
  sort: 'path';
  kind: string;
  knots: string;
  isClosed: boolean;
  points: PathPoint[];
  placement: Placement;
}

export interface VolumeShape extends Named {
  sort: 'volume';
  centre: Vector;
  /** A box has a size, and a sphere a radius. */
  size: Vector | undefined;
  radius: number;
  rotation: Rotation;
}

export interface ActorShape extends Named {
  sort: 'actor';
  at: Vector;
}

export type Shape = PathShape | VolumeShape | ActorShape;

/** What the library would refuse is drawn as 0. Its error is shown beside it. */
export function numberOf(value: Value | undefined): number {
  const number = Number(textOf(value));
  return Math.abs(number) <= 1e12 ? number : 0;
}

const vectorOf = (value: Value | undefined, fallback = ZERO): Vector =>
  value?.type === 'list' ? each((i) => numberOf(value.items[i])) : fallback;

function rotationOf(value: Value | undefined): Rotation {
  if (value?.type === 'map') {
    const axis = vectorOf(get(value, 'axis'));
    const half = (numberOf(get(value, 'degrees')) * Math.PI) / 360;
    return lengthOf(axis) ? [...times(axis, Math.sin(half) / lengthOf(axis)), Math.cos(half)] : [0, 0, 0, 1];
  }
  const [x, y, z, w] = [0, 1, 2, 3].map((i) => numberOf(itemsOf(value)[i]));
  const length = Math.hypot(x, y, z, w);
  return length ? [x / length, y / length, z / length, w / length] : [0, 0, 0, 1];
}

/** One point may stand alone, where a list is expected. */
export function pointsIn(points: Value | undefined): readonly Value[] {
  return points?.type === 'list' && points.items[0]?.type === 'text' ? [points] : itemsOf(points);
}

function readPath(named: Named): PathShape {
  const { value } = named.entry;
  const placement = get(value, 'placement');
  const pointOf = (point: Value) => ({
    position: vectorOf(point.type === 'map' ? get(point, 'position') : point),
    arrive: vectorOf(get(point, 'arrive')),
    leave: vectorOf(get(point, 'leave')),
  });
  return {
    ...named,
    sort: 'path',
    kind: fold(textOf(get(value, 'kind'))) || 'catmull_rom',
    knots: fold(textOf(get(value, 'knots'))),
    isClosed: isTrue(get(value, 'closed')),
    points: pointsIn(get(value, 'points')).map(pointOf),
    placement: {
      translation: vectorOf(get(placement, 'translation')),
      rotation: rotationOf(get(placement, 'rotation')),
      scale: vectorOf(get(placement, 'scale'), [1, 1, 1]),
    },
  };
}

function readVolume(named: Named): VolumeShape {
  const { value } = named.entry;
  const size = get(value, 'size');
  return {
    ...named,
    sort: 'volume',
    centre: vectorOf(get(value, 'centre')),
    size: size && vectorOf(size),
    radius: Math.abs(numberOf(get(value, 'radius'))),
    rotation: rotationOf(get(value, 'rotation')),
  };
}

export function shapesOf(file: string, root: Value | undefined): Shape[] {
  const under = (...section: string[]) =>
    entriesOf(get(root, ...section)).map((entry): Named => ({
      id: JSON.stringify([file, ...section, entry.key]),
      file,
      name: entry.key,
      entry,
      keys: [...section, entry.key],
    }));
  const actors = under('scenario', 'actors').filter(({ entry }) => get(entry.value, 'at')?.type === 'list');
  return [
    ...under('volumes').map(readVolume),
    ...under('paths').map(readPath),
    ...actors.map((named): Shape => ({ ...named, sort: 'actor', at: vectorOf(get(named.entry.value, 'at')) })),
  ];
}

// ---- Curves. These follow src/path/spline.c, and a test holds them to it. ----

function catmullRomTangent({ knots }: PathShape, chord: Vector, neighbour: Vector): Vector {
  if (!lengthOf(chord) || !lengthOf(neighbour)) return chord;
  const [own, other] = [chord, neighbour].map(
    (a) => lengthOf(a) ** (knots === 'uniform' ? 0 : knots === 'chordal' ? 1 : 0.5),
  );
  return step(times(chord, other / (own + other)), neighbour, (own * own) / (other * (own + other)));
}

/** The four control points of a Bézier curve, in the world. */
export type Segment = [Vector, Vector, Vector, Vector];

export function segmentsOf(path: PathShape): Segment[] {
  const { points, isClosed, kind } = path;
  const count = points.length < 2 ? 0 : points.length - (isClosed ? 0 : 1);
  const pointAt = (i: number) => points[(i + points.length) % points.length];
  const chordFrom = (i: number) =>
    isClosed || (i >= 0 && i < count) ? step(pointAt(i + 1).position, pointAt(i).position, -1) : ZERO;
  const tangentsOf = (i: number): Vector[] => {
    if (kind === 'bezier') return [times(pointAt(i).leave, 3), times(pointAt(i + 1).arrive, -3)];
    if (kind === 'hermite') return [pointAt(i).leave, pointAt(i + 1).arrive];
    return [i - 1, i + 1].map((other) =>
      kind === 'linear' ? chordFrom(i) : catmullRomTangent(path, chordFrom(i), chordFrom(other)),
    );
  };
  return Array.from({ length: count }, (_, i) => {
    const [from, to, [first, last]] = [pointAt(i).position, pointAt(i + 1).position, tangentsOf(i)];
    return [from, step(from, first, 1 / 3), step(to, last, -1 / 3), to].map((point) =>
      toWorld(path.placement, point),
    ) as Segment;
  });
}

export function pointAlong([a, b, c, d]: Segment, t: number): Vector {
  const s = 1 - t;
  return each((i) => s * s * s * a[i] + 3 * s * s * t * b[i] + 3 * s * t * t * c[i] + t * t * t * d[i]);
}
