// Maps a run's activity, which goes by the names of the graph that was started, on to the graph on show.
import type { Activity, Breakpoint } from '../activity';
import { entriesOf, fold, get, isSameName } from '../yaml/values';
import { heldGraph, kindNameOf, type Context, type Graph } from './graph';

/** One copy of a graph: inside `graph`, its nodes' names start with `prefix`, as "first/". */
export interface Use {
  graph: string;
  prefix: string;
}

/** Copies multiply with each level of nesting, so the search for them stops here. */
const MOST_VISITS = 2000;

/** The graph by itself, and each copy of it inside the graphs that are named. */
export function usesOf(context: Context, shown: string, graphs: readonly string[]): Use[] {
  const uses: Use[] = [{ graph: shown, prefix: '' }];
  let visits = 0;
  const visit = (root: string, graph: string, prefix: string, above: string[]) => {
    if (above.includes(fold(graph)) || visits++ > MOST_VISITS) return;
    for (const { key, value } of entriesOf(get(context.find('graphs', graph), 'nodes'))) {
      const held = heldGraph(context.catalogue.find(kindNameOf(value)), value);
      if (held === undefined) continue;
      if (isSameName(held, shown)) uses.push({ graph: root, prefix: `${prefix}${key}/` });
      else visit(root, held, `${prefix}${key}/`, [...above, fold(graph)]);
    }
  };
  for (const graph of graphs) if (!isSameName(graph, shown)) visit(graph, graph, '', []);
  return uses;
}

/** The node of this copy that a name is of, or is inside. */
function locate(graph: Graph, use: Use, name: string): { node: string; inner?: string } | undefined {
  if (!fold(name).startsWith(fold(use.prefix))) return undefined;
  const [own = '', inner] = name.slice(use.prefix.length).split('/');
  const node = graph.findNode(own)?.name;
  return node === undefined ? undefined : { node, inner };
}

export interface Lights {
  /** How bright each is, up to 1, by its id. */
  wires: Map<string, number>;
  /** Those that a signal has reached or left. */
  nodes: Map<string, number>;
  /** What each node that is at work is doing. */
  active: Map<string, string>;
  stoppedAt: Set<string>;
  /** By folded name. */
  variables: Map<string, string>;
}

export function lightsOf(graph: Graph, uses: readonly Use[], activity: Activity | undefined): Lights {
  const lights: Lights = {
    wires: new Map(),
    nodes: new Map(),
    active: new Map(),
    stoppedAt: new Set(),
    variables: new Map(),
  };
  const brighten = (map: Map<string, number>, key: string, glow: number) =>
    map.set(key, Math.max(glow, map.get(key) ?? 0));
  const ends = (...names: string[]) => fold(JSON.stringify(names));
  const signalled = new Map<string, number>();
  for (const { graph: started, signals, active, variables, stoppedAt } of activity?.graphs ?? []) {
    for (const use of uses.filter((each) => isSameName(each.graph, started))) {
      for (const signal of signals) {
        const glow = Math.max(0.35, Math.round(10 / (1 + (signal.age ?? 0))) / 10);
        const [from, to] = [locate(graph, use, signal.from), locate(graph, use, signal.to)];
        for (const end of [from, to]) if (end) brighten(lights.nodes, end.node, glow);
        // A signal into a sub-graph goes straight to the entry that its input is.
        if (from && to && from.inner === undefined)
          brighten(signalled, ends(from.node, signal.output, to.node, to.inner ?? signal.input), glow);
      }
      for (const { node, note } of active) {
        const found = locate(graph, use, node);
        if (found && (found.inner === undefined || !lights.active.has(found.node)))
          lights.active.set(found.node, found.inner === undefined ? (note ?? '') : '');
      }
      for (const [name, value] of Object.entries(variables ?? {}))
        if (fold(name).startsWith(fold(use.prefix))) lights.variables.set(fold(name.slice(use.prefix.length)), value);
      const stopped = stoppedAt === undefined ? undefined : locate(graph, use, stoppedAt);
      if (stopped) lights.stoppedAt.add(stopped.node);
    }
  }
  for (const wire of signalled.size ? graph.wires : []) {
    const glow = signalled.get(ends(wire.from, wire.output, wire.to, wire.input));
    if (glow) lights.wires.set(wire.id, glow);
  }
  return lights;
}

/** Where a breakpoint on a node goes: in each copy, and for a sub-graph, on the entries that signals go straight to. */
export function pointsOf(graph: Graph, uses: readonly Use[], name: string): Breakpoint[] {
  const node = graph.findNode(name);
  const isHolder = node !== undefined && heldGraph(node.kind, node.entry.value) !== undefined;
  const names = isHolder ? node.inputs.map((pin) => `${name}/${pin.name}`) : [name];
  return uses.flatMap((use) => names.map((each) => ({ graph: use.graph, node: use.prefix + each })));
}

/** The nodes that have a breakpoint, or hold one. */
export function nodesWithBreakpoints(graph: Graph, uses: readonly Use[], points: readonly Breakpoint[]): Set<string> {
  return new Set(
    points.flatMap((point) =>
      uses.flatMap((use) => (isSameName(use.graph, point.graph) ? (locate(graph, use, point.node)?.node ?? []) : [])),
    ),
  );
}
