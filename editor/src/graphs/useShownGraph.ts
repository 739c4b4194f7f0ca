// One graph, read from its file, with the library's problems and a run's lights on it.
import { useCallback, useMemo } from 'react';
import { useDocuments, type Doc } from '../store/documents';
import { useProblems } from '../store/problems';
import { useSchema } from '../store/schema';
import { useActivity } from './activity';
import type { Marks } from './canvas/useElements';
import { contextFor, rootOf, rootsWith, sourceOf } from './content';
import { readCatalogue, type Catalogue } from './model/catalogue';
import { readGraph } from './model/graph';
import { lightsOf, nodesWithBreakpoints, pointsOf, usesOf } from './model/lighting';
import { remarksOn } from './model/problems';
import { entriesOf, get } from './yaml/values';

/** A graph that the one on show was opened from, and the node there that holds it. */
export interface Step {
  path: string;
  graph: string;
  holder: string;
}

export function useCatalogue(): Catalogue | null {
  const schema = useSchema((state) => state.schema);
  return useMemo(() => schema && readCatalogue(schema), [schema]);
}

/** With a trail, it is the one copy that that leads to. With none, it stands for every copy. */
export function useShownGraph(catalogue: Catalogue, doc: Doc, name: string, trail: readonly Step[]) {
  // A sub-graph or a timeline may be in any other file.
  const others = useDocuments((state) =>
    [...state.docs.values()].reduce((sum, other) => sum + (other.path === doc.path ? 0 : numberOf(other)), 0),
  );
  const { context } = useMemo(() => ({ context: contextFor(catalogue, doc), others }), [catalogue, doc, others]);
  const graph = useMemo(() => readGraph(context, name, get(rootOf(doc), 'graphs', name)), [context, doc, name]);

  const problems = useProblems((state) => state.problems);
  const remarks = useMemo(() => remarksOn(graph, doc.path, sourceOf(doc), problems), [graph, doc, problems]);

  const activity = useActivity((state) => state.shown.at(-1)?.activity);
  const points = useActivity((state) => state.breakpoints);
  const setBreakpoint = useActivity((state) => state.setBreakpoint);
  const isWatched = activity !== undefined || setBreakpoint !== null;
  const uses = useMemo(() => {
    if (!isWatched) return [];
    const all = usesOf(
      context,
      trail.at(0)?.graph ?? name,
      rootsWith(doc).flatMap((root) => entriesOf(get(root, 'graphs')).map(({ key }) => key)),
    );
    return all.map((use) => ({ ...use, prefix: use.prefix + trail.map(({ holder }) => `${holder}/`).join('') }));
  }, [isWatched, context, doc, name, trail]);
  const lights = useMemo(() => lightsOf(graph, uses, activity), [graph, uses, activity]);
  const breakpoints = useMemo(
    () => (setBreakpoint ? nodesWithBreakpoints(graph, uses, points) : undefined),
    [graph, uses, points, setBreakpoint],
  );

  const toggleBreakpoint = useCallback(
    (node: string) => {
      const own = points.filter((point) => nodesWithBreakpoints(graph, uses, [point]).has(node));
      for (const point of own.length ? own : pointsOf(graph, uses, node)) setBreakpoint?.(point, !own.length);
    },
    [graph, uses, points, setBreakpoint],
  );

  const marks = useMemo(
    (): Marks => ({ remarks: remarks.ofNodes, lights, breakpoints }),
    [remarks, lights, breakpoints],
  );
  return { context, graph, remarks, marks, caption: activity?.caption, toggleBreakpoint };
}

const numbers = new WeakMap<Doc, number>();
let lastNumber = 0;

/** Each new state of a document has a higher number than any before, so a sum of these changes whenever one does. */
function numberOf(doc: Doc): number {
  if (!numbers.has(doc)) numbers.set(doc, ++lastNumber);
  return numbers.get(doc)!;
}
