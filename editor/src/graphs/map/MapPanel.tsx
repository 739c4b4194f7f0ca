// The paths, volumes and placed actors of the open file, and of those that are loaded with it.
import { useCallback, useMemo, useRef, useState } from 'react';
import { filesLoadedWith } from '../../store/definitions';
import { select, useCurrentDoc, useDocuments, type Doc, type Selection } from '../../store/documents';
import { useProblems } from '../../store/problems';
import { attempt, editFile, editFiles, rootOf, sourceOf } from '../content';
import { KeyList, MistakeBanner, NameForm } from '../details/parts';
import type { Catalogue } from '../model/catalogue';
import { addDefinition, at, checkName, inOrder, type Edit } from '../model/edits';
import { useCatalogue } from '../useShownGraph';
import { isWithin, spanOf } from '../yaml/source';
import { fold, get, list, mapping, text, textOf } from '../yaml/values';
import { insertPoint, placeAfter, removePoint, renumberWaits } from './grips';
import './map.css';
import { MapCanvas, type Held } from './MapCanvas';
import { ShapeDetails } from './ShapeDetails';
import { shapesOf, type Shape } from './shapes';
import { each, lengthOf, ZERO, type Vector } from './vectors';
import { fitted, likeliestPlane, planesFor, roundLength, shiftOf, type View } from './view';

const SNAPS = [0, 0.1, 0.25, 0.5, 1, 5, 10, 50, 100];
const KEYS = [
  ['Drag, Arrows', 'Move a shape, a point or a side'],
  ['Page Up, Down', 'Choose a shape'],
  ['N, P', 'Its next or previous point or side'],
  ['A, double-click', 'Add a point'],
  ['Delete', 'Remove the point'],
  ['F, +, −', 'Fit, zoom'],
];

/** Large volumes lie under small ones, so that each can be taken. */
const bulkOf = (shape: Shape): number =>
  shape.sort !== 'volume' ? -1 : shape.size ? lengthOf(shape.size) : 3 * shape.radius;
const asList = (vector: Vector) => list(vector.map((number) => text(String(Number(number.toFixed(4))))));

function MapEditor({ catalogue, doc }: { catalogue: Catalogue; doc: Doc }) {
  const docs = useDocuments((state) => state.docs);
  const cursor = useDocuments((state) => state.selection);
  const problems = useProblems((state) => state.problems);
  const canvas = useRef<SVGSVGElement>(null);
  const [held, setHeld] = useState<Held | null>(null);
  const [preview, setPreview] = useState<{ file: string; edit: Edit } | null>(null);
  const [snap, setSnap] = useState(0.5);
  const [making, setMaking] = useState<'path' | 'volume' | null>(null);
  const [size, setSize] = useState({ width: 600, height: 400 });
  const [camera, setCamera] = useState<Pick<View, 'centre' | 'scale'> & { plane: string; game: string }>();

  const files = useMemo(
    () =>
      filesLoadedWith(doc.path)
        .sort()
        .flatMap((path) => docs.get(path) ?? []),
    [doc.path, docs],
  );
  const shapes = useMemo(() => {
    const all = files.flatMap((file) =>
      shapesOf(file.path, preview?.file === file.path ? preview.edit(rootOf(file)) : rootOf(file)),
    );
    return all.sort((a, b) => bulkOf(b) - bulkOf(a));
  }, [files, preview]);
  const chosen = shapes.find(({ id }) => id === held?.shape);
  const holds = (shape: Shape, place: { path: string; from: number }) =>
    shape.file === place.path && isWithin(spanOf(sourceOf(docs.get(shape.file)!), shape.entry), place.from);

  // Until the designer pans, zooms or edits, the map fits what there is.
  const game = files.map(({ path }) => path).join('\n');
  const planes = planesFor(files.map((file) => fold(textOf(get(rootOf(file), 'up')))).find(Boolean) ?? 'y');
  const own = camera?.game === game ? camera : undefined;
  const blank = {
    ...size,
    centre: ZERO,
    scale: 1,
    plane: planes.find(({ name }) => name === own?.plane) ?? likeliestPlane(planes, shapes),
  };
  const view: View = { ...blank, ...(own ? { centre: own.centre, scale: own.scale } : fitted(blank, shapes)) };
  const look = ({ centre, scale, plane }: View) => setCamera({ centre, scale, plane: plane.name, game });
  const fit = (plane = view.plane) => look({ ...view, plane, ...fitted({ ...view, plane }, shapes) });
  const onResize = useCallback((width: number, height: number) => setSize({ width, height }), []);

  const [heeded, setHeeded] = useState<Selection | null>(null);
  if (cursor !== heeded) {
    setHeeded(cursor);
    const pointed = cursor && cursor.by !== 'map' ? shapes.find((shape) => holds(shape, cursor)) : undefined;
    if (pointed) setHeld({ shape: pointed.id });
  }

  function hold(next: Held | null) {
    const shape = shapes.find(({ id }) => id === next?.shape);
    const key = shape?.entry.pair?.key.range;
    setHeld(next);
    look(view);
    if (shape && key && shape !== chosen) select(shape.file, { from: key[0], to: key[1] }, 'map');
  }

  function onEdit(shape: Shape, edit: Edit | null, isOver: boolean) {
    look(view);
    setPreview(edit && !isOver ? { file: shape.file, edit: at(shape.keys, edit) } : null);
    if (edit && isOver) editFile(shape.file, at(shape.keys, edit));
  }

  function changePoints(edit: Edit, place: number, change: 1 | -1) {
    if (!chosen) return;
    const waits = renumberWaits(chosen.name, place, change);
    const others = files.filter(({ path }) => path !== chosen.file).map(({ path }): [string, Edit] => [path, waits]);
    if (editFiles([[chosen.file, inOrder(at(chosen.keys, edit), waits)], ...others], { holdsAliases: true }))
      hold({ shape: chosen.id, grip: `point ${change > 0 ? place : Math.max(place - 1, 0)}` });
  }

  const addPoint = (after: number, position?: Vector) =>
    chosen?.sort === 'path' &&
    changePoints(insertPoint(after + 1, position ?? placeAfter(chosen, after)), after + 1, 1);
  const dropPoint = (place: number) => changePoints(removePoint(place), place, -1);

  function make(sort: 'path' | 'volume', name: string) {
    const unit = roundLength(view, 50);
    const across = shiftOf({ ...view, scale: 1 }, { x: 1, y: 0 });
    const inPlane = (axis: number) => axis === view.plane.across || axis === view.plane.down;
    const near = (reach: number) =>
      asList(
        each((axis) => (inPlane(axis) ? (Math.round(view.centre[axis] / unit) + reach * across[axis]) * unit : 0)),
      );
    const value =
      sort === 'path'
        ? mapping(['points', list([near(-1), near(1)])])
        : mapping(['centre', near(0)], ['size', asList(each(() => unit))]);
    const taken = shapes.filter((shape) => shape.sort === sort).map((shape) => shape.name);
    if (!attempt(() => checkName(name, taken)) || !editFile(doc.path, addDefinition(`${sort}s`, name, value))) return;
    look(view);
    setMaking(null);
    setHeld({ shape: JSON.stringify([doc.path, `${sort}s`, name]) });
    canvas.current?.focus();
  }

  const faulty = new Set(
    shapes.filter((shape) => problems.some((problem) => !problem.warning && holds(shape, problem))).map(({ id }) => id),
  );
  const remarks = problems
    .filter((problem) => chosen && holds(chosen, problem))
    .map(({ message, warning }) => ({ message, isWarning: warning, key: '' }));
  return (
    <div className="graph-editor">
      <div className="toolbar">
        {making ? (
          <NameForm what={making} onName={(name) => make(making, name)} onCancel={() => setMaking(null)} />
        ) : (
          (['path', 'volume'] as const).map((sort) => (
            <button key={sort} onClick={() => setMaking(sort)}>
              New {sort}
            </button>
          ))
        )}
        <span role="group" aria-label="Seen from">
          {planes.map((plane) => (
            <button
              key={plane.name}
              className="quiet"
              aria-pressed={plane.name === view.plane.name}
              onClick={() => fit(plane)}
            >
              {plane.name}
            </button>
          ))}
        </span>
        <label>
          Snap{' '}
          <select value={snap} onChange={(event) => setSnap(Number(event.target.value))}>
            {SNAPS.map((size) => (
              <option key={size} value={size}>
                {size || 'off'}
              </option>
            ))}
          </select>
        </label>
        <button title="Show everything (F)" onClick={() => fit()}>
          Fit
        </button>
      </div>
      <MistakeBanner doc={doc} />
      <div className="graph-body">
        <MapCanvas
          ref={canvas}
          view={view}
          shapes={shapes}
          faulty={faulty}
          held={held}
          snap={snap}
          onResize={onResize}
          onView={(change) => look({ ...view, ...change })}
          onHold={hold}
          onEdit={onEdit}
          onAddPoint={addPoint}
          onRemovePoint={dropPoint}
          onFit={() => fit()}
        />
        <aside
          className="graph-details"
          aria-label="Details"
          onKeyDown={(event) => event.key === 'Escape' && canvas.current?.focus()}
        >
          {chosen ? (
            <ShapeDetails
              key={chosen.id}
              catalogue={catalogue}
              shape={chosen}
              remarks={remarks}
              onEdit={(edit) => onEdit(chosen, edit, true)}
              onAddPoint={addPoint}
              onRemovePoint={dropPoint}
            />
          ) : (
            <>
              {!shapes.length && <p className="faint">There is no path or volume yet.</p>}
              {shapes
                .toSorted((a, b) => b.sort.localeCompare(a.sort) || a.name.localeCompare(b.name))
                .map((shape) => (
                  <button
                    key={shape.id}
                    className="quiet graph-link"
                    onClick={() => {
                      hold({ shape: shape.id });
                      canvas.current?.focus();
                    }}
                  >
                    {shape.name} <span className="faint">{shape.sort}</span>
                  </button>
                ))}
              <KeyList title="On the map" keys={KEYS} />
            </>
          )}
        </aside>
      </div>
    </div>
  );
}

export function MapPanel({ visible }: { visible: boolean }) {
  const catalogue = useCatalogue();
  const doc = useCurrentDoc();
  if (!visible || !catalogue) return null;
  return doc ? (
    <MapEditor catalogue={catalogue} doc={doc} />
  ) : (
    <p className="empty">Open a file to see its paths and volumes.</p>
  );
}
