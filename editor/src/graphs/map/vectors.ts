export type Vector = readonly [number, number, number];
export type Rotation = readonly [number, number, number, number];

export const ZERO: Vector = [0, 0, 0];
export const AXES: Vector[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const each = (make: (axis: number) => number): Vector => [make(0), make(1), make(2)];
/** a + b * scale. */
export const step = (a: Vector, b: Vector, scale = 1): Vector => each((i) => a[i] + b[i] * scale);
export const times = (a: Vector, scale: number): Vector => step(ZERO, a, scale);
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const lengthOf = (a: Vector): number => Math.hypot(...a);
const cross = (a: Vector, b: Vector): Vector =>
  each((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

export function rotate([x, y, z, w]: Rotation, a: Vector): Vector {
  const twice = times(cross([x, y, z], a), 2);
  return step(step(a, twice, w), cross([x, y, z], twice));
}

export interface Placement {
  translation: Vector;
  rotation: Rotation;
  scale: Vector;
}

export const toWorld = ({ translation, rotation, scale }: Placement, a: Vector): Vector =>
  step(
    translation,
    rotate(
      rotation,
      each((i) => a[i] * scale[i]),
    ),
  );

export function toLocal({ translation, rotation: [x, y, z, w], scale }: Placement, a: Vector): Vector {
  const turned = rotate([-x, -y, -z, w], step(a, translation, -1));
  return each((i) => (scale[i] ? turned[i] / scale[i] : 0));
}
