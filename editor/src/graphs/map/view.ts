// How the world is put on the screen.
import type { Point } from '../canvas/layout';
import { gripsOf } from './grips';
import type { Shape, VolumeShape } from './shapes';
import { AXES, each, rotate, step, times, type Vector } from './vectors';

/** Which of the world's axes runs to the right, and which down the screen or, with a sign of -1, up it. */
export interface Plane {
  name: string;
  across: number;
  down: number;
  sign: 1 | -1;
}

/** Each is as seen in a right-handed world. */
export function planesFor(up: string): Plane[] {
  if (up === 'z')
    return [
      { name: 'Top', across: 0, down: 1, sign: -1 },
      { name: 'Front', across: 0, down: 2, sign: -1 },
      { name: 'Side', across: 1, down: 2, sign: -1 },
    ];
  return [
    { name: 'Top', across: 0, down: 2, sign: 1 },
    { name: 'Front', across: 0, down: 1, sign: -1 },
    { name: 'Side', across: 2, down: 1, sign: -1 },
  ];
}

export interface View {
  plane: Plane;
  /** The place in the world that is in the middle. */
  centre: Vector;
  /** Pixels to a world unit. */
  scale: number;
  width: number;
  height: number;
}

export function toScreen({ plane, centre, scale, width, height }: View, a: Vector): Point {
  return {
    x: width / 2 + (a[plane.across] - centre[plane.across]) * scale,
    y: height / 2 + plane.sign * (a[plane.down] - centre[plane.down]) * scale,
  };
}

/** What a move on the screen is in the world. */
export function shiftOf({ plane, scale }: View, { x, y }: Point): Vector {
  return each((axis) => (axis === plane.across ? x / scale : axis === plane.down ? (plane.sign * y) / scale : 0));
}

/** An axis that has not moved is left as it is, even if it is off the grid. */
export function snapped(from: Vector, shift: Vector, grid: number): Vector {
  return each((axis) =>
    Math.abs(shift[axis]) < grid / 2 ? from[axis] : Math.round((from[axis] + shift[axis]) / grid) * grid,
  );
}

function boundsOf(points: Vector[]): [Vector, Vector] {
  const extreme = (pick: (a: number, b: number) => number) =>
    each((axis) => points.reduce((sofar, point) => pick(sofar, point[axis]), points[0]?.[axis] ?? 0));
  return [extreme(Math.min), extreme(Math.max)];
}

/** From the top, unless the game is a side-scroller. */
export function likeliestPlane(planes: Plane[], shapes: Shape[]): Plane {
  const [least, most] = boundsOf(
    shapes
      .flatMap(gripsOf)
      .filter(({ look }) => look !== 'side')
      .map(({ at }) => at),
  );
  const [top, front] = planes.map(({ down }) => most[down] - least[down]);
  return planes[front > 2 * top ? 1 : 0];
}

export function fitted(view: View, shapes: Shape[]): Pick<View, 'centre' | 'scale'> {
  const [least, most] = boundsOf(shapes.flatMap(gripsOf).map(({ at }) => at));
  const room = (pixels: number, axis: number) => Math.max(pixels - 120, 40) / Math.max(most[axis] - least[axis], 8);
  return {
    centre: times(step(least, most), 0.5),
    scale: Math.min(room(view.width, view.plane.across), room(view.height, view.plane.down)),
  };
}

/** The outline of a box is its three edges, taken in order of their angles, and then the same three backward. */
export function outlineOf(view: View, { centre, size = [0, 0, 0], rotation }: VolumeShape): Point[] {
  const middle = toScreen(view, centre);
  const edges = AXES.map((axis, i) => toScreen(view, step(centre, rotate(rotation, axis), size[i])))
    .map(({ x, y }) => ({ x: x - middle.x, y: y - middle.y }))
    .map(({ x, y }) => (y < 0 || (y === 0 && x < 0) ? { x: -x, y: Math.abs(y) } : { x, y }))
    .sort((a, b) => Math.atan2(a.y, a.x) - Math.atan2(b.y, b.x));
  let corner = edges.reduce((sofar, { x, y }) => ({ x: sofar.x - x / 2, y: sofar.y - y / 2 }), middle);
  return [1, -1].flatMap((sign) =>
    edges.map(({ x, y }) => (corner = { x: corner.x + sign * x, y: corner.y + sign * y })),
  );
}

/** 1, 2 or 5 times a power of ten, and at least that many pixels. */
export function roundLength({ scale }: View, pixels: number): number {
  const power = 10 ** Math.floor(Math.log10(pixels / scale));
  return [1, 2, 5, 10].find((factor) => factor * power * scale >= pixels)! * power;
}
