// The map itself: panning, zooming, and dragging a grip by pointer or by key.
import {
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type RefObject,
  type WheelEvent,
} from 'react';
import type { Point } from '../canvas/layout';
import { chordOf, useFocusOfPanel, WAYS } from '../keys';
import type { Edit } from '../model/edits';
import { Figure, Grid, Grips } from './drawing';
import { gripsOf, type Grip } from './grips';
import { pointAlong, segmentsOf, type Shape } from './shapes';
import { step, times, toLocal, type Vector } from './vectors';
import { roundLength, shiftOf, snapped, toScreen, type View } from './view';

export interface Held {
  shape: string;
  /** Its label. With none, the whole shape. */
  grip?: string;
}

interface Props {
  view: View;
  shapes: Shape[];
  faulty: ReadonlySet<string>;
  held: Held | null;
  /** In world units. 0 is as fine as the zoom allows. */
  snap: number;
  onResize: (width: number, height: number) => void;
  onView: (change: Partial<View>) => void;
  onHold: (held: Held | null) => void;
  /** While a drag is under way, it is only shown. */
  onEdit: (shape: Shape, edit: Edit | null, isOver: boolean) => void;
  onAddPoint: (after: number, position?: Vector) => void;
  onRemovePoint: (place: number) => void;
  onFit: () => void;
  ref: RefObject<SVGSVGElement | null>;
}

interface Drag {
  from: Point;
  centre: Vector;
  target?: { shape: Shape; grip: Grip };
  edit?: Edit;
  hasMoved?: boolean;
}

const LEAST_DRAG = 3;
const dataAt = (target: EventTarget | null, key: string) =>
  (target as Element | null)?.closest<SVGElement>(`[data-${key}]`)?.dataset[key];

export function MapCanvas({
  view,
  shapes,
  faulty,
  held,
  snap,
  onResize,
  onView,
  onHold,
  onEdit,
  onAddPoint,
  onRemovePoint,
  onFit,
  ref,
}: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const drag = useRef<Drag>(undefined);
  useFocusOfPanel(ref, true);
  const chosen = shapes.find(({ id }) => id === held?.shape);
  // A side that faces the viewer cannot be dragged from here.
  const grips = (chosen ? gripsOf(chosen) : []).filter(
    ({ way }) => !way || Math.hypot(way[view.plane.across], way[view.plane.down]) > 0.3,
  );
  const grip = grips.find(({ label }) => label === held?.grip) ?? grips.at(0);
  const grid = snap || roundLength(view, 1);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width && onResize(contentRect.width, contentRect.height),
    );
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [onResize]);

  function placeOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = frame.current!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function onPointerDown(event: PointerEvent<SVGSVGElement>) {
    const label = dataAt(event.target, 'grip');
    const point = dataAt(event.target, 'point');
    const shape = event.button
      ? undefined
      : label
        ? chosen
        : shapes.find(({ id }) => id === dataAt(event.target, 'shape'));
    const all = shape ? gripsOf(shape) : [];
    const taken = all.find((each) => each.label === (label ?? `point ${point}`)) ?? all.at(0);
    drag.current = { from: placeOf(event), centre: view.centre, target: shape && taken && { shape, grip: taken } };
    if (shape) onHold({ shape: shape.id, grip: taken?.label });
  }

  function onPointerMove(event: PointerEvent<SVGSVGElement>) {
    const now = drag.current;
    if (!now || !event.buttons) return;
    const moved = { x: placeOf(event).x - now.from.x, y: placeOf(event).y - now.from.y };
    if (!now.hasMoved && Math.hypot(moved.x, moved.y) < LEAST_DRAG) return;
    now.hasMoved = true;
    event.currentTarget.setPointerCapture(event.pointerId);
    if (!now.target) return onView({ centre: step(now.centre, shiftOf(view, moved), -1) });
    now.edit = now.target.grip.moveTo(snapped(now.target.grip.at, shiftOf(view, moved), grid));
    onEdit(now.target.shape, now.edit, false);
  }

  function endDrag(isKept: boolean) {
    const now = drag.current;
    drag.current = undefined;
    if (now?.target && now.edit) onEdit(now.target.shape, isKept ? now.edit : null, true);
    else if (now && !now.target && !now.hasMoved && isKept) onHold(null);
  }

  function onDoubleClick(event: MouseEvent) {
    const place = Number(dataAt(event.target, 'segment'));
    if (chosen?.sort !== 'path' || Number.isNaN(place)) return;
    const pointer = placeOf(event);
    const distanceOf = (point: Vector) =>
      Math.hypot(toScreen(view, point).x - pointer.x, toScreen(view, point).y - pointer.y);
    const segment = segmentsOf(chosen)[place];
    const along = Array.from({ length: 199 }, (_, i) => pointAlong(segment, (i + 1) / 200));
    const nearest = along.reduce((best, point) => (distanceOf(point) < distanceOf(best) ? point : best));
    onAddPoint(place, toLocal(chosen.placement, snapped(segment[0], step(nearest, segment[0], -1), grid)));
  }

  /** The place under `about` stays there. */
  function zoom(factor: number, about: Point = { x: view.width / 2, y: view.height / 2 }) {
    const scale = Math.min(Math.max(view.scale * factor, 1e-4), 1e4);
    const offset = shiftOf(view, { x: about.x - view.width / 2, y: about.y - view.height / 2 });
    if (!drag.current?.hasMoved) onView({ scale, centre: step(view.centre, offset, 1 - view.scale / scale) });
  }

  function nudge(way: Point, far: boolean) {
    const shift = shiftOf(view, way);
    if (chosen && grip)
      onEdit(chosen, grip.moveTo(step(grip.at, times(shift, view.scale * grid * (far ? 10 : 1)))), true);
    else onView({ centre: step(view.centre, shift, 60) });
  }

  function onKeyDown(event: KeyboardEvent) {
    const cycle = (by: number) =>
      chosen && onHold({ shape: chosen.id, grip: grips.at((grips.indexOf(grip!) + by) % grips.length)?.label });
    const cycleShapes = (by: number) =>
      shapes.length && onHold({ shape: shapes.at((shapes.indexOf(chosen!) + by) % shapes.length)!.id });
    const point = grip?.look === 'point' ? grip.point : undefined;
    const way = WAYS[chordOf(event)];
    const actions: Record<string, (() => unknown) | undefined> = {
      Escape: () => (drag.current ? endDrag(false) : onHold(null)),
      PageDown: () => cycleShapes(1),
      PageUp: () => cycleShapes(-1),
      N: () => cycle(1),
      P: () => cycle(-1),
      A: point === undefined ? undefined : () => onAddPoint(point),
      Delete: point === undefined ? undefined : () => onRemovePoint(point),
      Backspace: point === undefined ? undefined : () => onRemovePoint(point),
      F: onFit,
      '+': () => zoom(1.25),
      '=': () => zoom(1.25),
      '-': () => zoom(0.8),
    };
    const action = way ? () => nudge(way, event.shiftKey) : actions[chordOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <div ref={frame} className="graph-stage">
      <svg
        ref={ref}
        className="map"
        role="application"
        aria-label="The map"
        tabIndex={0}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={() => endDrag(true)}
        onPointerCancel={() => endDrag(false)}
        onDoubleClick={onDoubleClick}
        onWheel={(event: WheelEvent) => zoom(2 ** (-event.deltaY / (event.deltaMode ? 12 : 400)), placeOf(event))}
        onKeyDown={onKeyDown}
      >
        <Grid view={view} />
        {shapes.map((shape) => (
          <g
            key={shape.id}
            data-shape={shape.id}
            className={`map-${shape.sort}${shape === chosen ? ' chosen' : ''}${faulty.has(shape.id) ? ' faulty' : ''}`}
          >
            <Figure view={view} shape={shape} />
          </g>
        ))}
        <Grips view={view} grips={grips} chosen={grip} />
      </svg>
      {chosen && grip && (
        <p className="graph-caption" aria-live="polite">
          {chosen.name}, {grip.label}: {grip.at.map((number) => Number(number.toFixed(4))).join(', ')}
        </p>
      )}
    </div>
  );
}
