// The map's grid, shapes and grips, in pixels.
import type { Point } from '../canvas/layout';
import type { Grip } from './grips';
import { segmentsOf, type Shape } from './shapes';
import { each, toWorld } from './vectors';
import { outlineOf, roundLength, toScreen, type View } from './view';

const written = ({ x, y }: Point) => `${x.toFixed(1)},${y.toFixed(1)}`;

export function Grid({ view }: { view: View }) {
  const { plane, width, height } = view;
  const gap = roundLength(view, 56);
  const linesAlong = (axis: number, pixels: number) => {
    const first = Math.ceil((view.centre[axis] - pixels / 2 / view.scale) / gap);
    return Array.from({ length: Math.ceil(pixels / view.scale / gap) + 1 }, (_, i) =>
      Number(((first + i) * gap).toPrecision(12)),
    );
  };
  const place = (number: number) =>
    toScreen(
      view,
      each(() => number),
    );
  return (
    <g className="map-grid" aria-hidden>
      {linesAlong(plane.across, width).map((number) => (
        <g key={`across ${number}`} transform={`translate(${place(number).x})`} className={number ? undefined : 'axis'}>
          <line y2={height} />
          <text x={3} y={height - 5}>
            {number}
          </text>
        </g>
      ))}
      {linesAlong(plane.down, height).map((number) => (
        <g key={`down ${number}`} transform={`translate(0 ${place(number).y})`} className={number ? undefined : 'axis'}>
          <line x2={width} />
          <text x={4} y={-3}>
            {number}
          </text>
        </g>
      ))}
      <text x={width - 8} y={16} textAnchor="end">
        {'xyz'[plane.across]} → {'xyz'[plane.down]} {plane.sign > 0 ? '↓' : '↑'}
      </text>
    </g>
  );
}

export function Figure({ view, shape }: { view: View; shape: Shape }) {
  const label = ({ x, y }: Point, rise: number) => (
    <text x={x} y={y - rise}>
      {shape.name}
    </text>
  );
  if (shape.sort === 'actor') {
    const at = toScreen(view, shape.at);
    return (
      <>
        <circle cx={at.x} cy={at.y} r={6} />
        {label(at, -20)}
      </>
    );
  }
  if (shape.sort === 'volume') {
    const at = toScreen(view, shape.centre);
    const outline = outlineOf(view, shape);
    const radius = Math.max(shape.radius * view.scale, 3);
    return (
      <>
        {shape.size ? <polygon points={outline.map(written).join(' ')} /> : <circle cx={at.x} cy={at.y} r={radius} />}
        {label(at, 9 + (shape.size ? at.y - Math.min(...outline.map(({ y }) => y)) : radius))}
      </>
    );
  }
  const curves = segmentsOf(shape).map((segment) => segment.map((point) => written(toScreen(view, point))));
  const points = shape.points.map(({ position }) => toScreen(view, toWorld(shape.placement, position)));
  return (
    <>
      <path className="line" d={curves.map(([from, ...rest]) => `M${from}C${rest.join(' ')}`).join('')} />
      {curves.map(([from, ...rest], i) => (
        <path key={i} className="reach" data-segment={i} d={`M${from}C${rest.join(' ')}`} />
      ))}
      {points.map(({ x, y }, i) => (
        <circle key={i} data-point={i} cx={x} cy={y} r={4} />
      ))}
      {points.length > 0 && label(points[0], 12)}
    </>
  );
}

export function Grips({ view, grips, chosen }: { view: View; grips: Grip[]; chosen: Grip | undefined }) {
  return grips.map((grip) => {
    const { x, y } = toScreen(view, grip.at);
    const owner =
      grip.look === 'tangent'
        ? toScreen(view, grips.find(({ look, point }) => look === 'point' && point === grip.point)!.at)
        : undefined;
    // A tangent of no length is drawn beside its point, so that both can be taken.
    const aside = owner && Math.hypot(x - owner.x, y - owner.y) < 1 ? (grip.label.startsWith('leave') ? 14 : -14) : 0;
    return (
      grip.look !== 'whole' && (
        <g
          key={grip.label}
          className={`map-grip ${grip.look}${grip === chosen ? ' chosen' : ''}`}
          data-grip={grip.label}
        >
          {owner && <line x1={owner.x} y1={owner.y} x2={x + aside} y2={y} />}
          {grip.look === 'side' ? (
            <rect x={x - 5} y={y - 5} width={10} height={10} />
          ) : (
            <circle cx={x + aside} cy={y} r={owner ? 4.5 : 8} />
          )}
          {grip.look === 'point' && (
            <text x={x} y={y + 3.5}>
              {grip.point}
            </text>
          )}
        </g>
      )
    );
  });
}
