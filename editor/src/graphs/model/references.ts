// Edits that others must follow: renaming a node or a variable, and deleting a sub-graph's pins. They are of a whole
// file, and are made to each file that is loaded with the graph's, since a sub-graph may be used in any of them.
import { changeEach, entriesOf, fold, get, isSameName, put, renameKey, textOf } from '../yaml/values';
import type { Value } from '../yaml/values';
import { isBuiltIn } from './catalogue';
import type { Kind } from './catalogue';
import { at, changeWires, inEachNode, inOrder, redirect, retarget } from './edits';
import type { Edit } from './edits';
import { heldGraph, isByOutput, kindNameOf, targetOf, variablesOf } from './graph';
import type { Context, Graph, GraphNode } from './graph';

const kindOf = (context: Context, node: Value): Kind | undefined => context.catalogue.find(kindNameOf(node));
const holds = (context: Context, node: Value, graph: string): boolean =>
  isSameName(heldGraph(kindOf(context, node), node) ?? '', graph);

function inEachGraph(edit: (name: string) => Edit): Edit {
  return at(['graphs'], (graphs) => graphs && changeEach(graphs, (graph, name) => edit(name)(graph)));
}

/** A sub-graph's entries and exits are the pins of the nodes that hold it. */
export const isPin = ({ kind }: GraphNode): boolean => isBuiltIn(kind, 'entry') || isBuiltIn(kind, 'exit');

function holdersIn(context: Context, graph: Value | undefined, held: string): Set<string> {
  const nodes = entriesOf(get(graph, 'nodes'));
  return new Set(nodes.filter(({ value }) => holds(context, value, held)).map(({ key }) => fold(key)));
}

/** Drops the wires of the pins that those nodes are. One that names no pin would otherwise pass to the next. */
export function unwirePins(context: Context, held: Graph, doomed: readonly string[]): Edit {
  const isGone = (role: 'entry' | 'exit', pin: string | undefined) => {
    const node = pin === undefined ? held.nodes.find(({ kind }) => isBuiltIn(kind, role)) : held.findNode(pin);
    return node !== undefined && isBuiltIn(node.kind, role) && doomed.includes(node.name);
  };
  return inEachGraph(() => (graph) => {
    const holders = holdersIn(context, graph, held.name);
    return inEachNode((node, name) =>
      changeWires(node, (wire, output) => {
        const { node: to, input } = targetOf(wire);
        const isLost =
          (holders.has(fold(name)) && isGone('exit', output)) || (holders.has(fold(to)) && isGone('entry', input));
        return isLost ? undefined : wire;
      }),
    )(graph);
  });
}

function renamePin(context: Context, held: string, isInput: boolean, from: string, to: string): Edit {
  return (graph) => {
    const holders = holdersIn(context, graph, held);
    if (!holders.size) return graph;
    return inEachNode((node, name) => {
      const then = get(node, 'then');
      if (!isInput)
        return holders.has(fold(name)) && isByOutput(then) ? put(node, 'then', renameKey(then, from, to)) : node;
      return changeWires(node, (wire) => {
        const target = targetOf(wire);
        return holders.has(fold(target.node)) && isSameName(target.input ?? '', from)
          ? retarget(wire, target.node, to)
          : wire;
      });
    })(graph);
  };
}

/** `isHome` is for the file that defines the graph. */
export function renameNode(context: Context, graph: string, node: GraphNode, to: string, isHome: boolean): Edit {
  const names = new Map([[fold(node.name), to]]);
  const own = inOrder(
    inEachNode((each) => redirect(each, kindOf(context, each), names)),
    at(['nodes'], (nodes) => renameKey(nodes, node.name, to)),
  );
  return inEachGraph((name) => {
    if (isSameName(name, graph)) return isHome ? own : inOrder();
    return isPin(node) ? renamePin(context, graph, isBuiltIn(node.kind, 'entry'), node.name, to) : inOrder();
  });
}

// ---- Variables ----

const NOT_IN_A_WORD = String.raw`\s"^?(),%+\-*/<>=!&|×÷−–≤≥≠`;
/** In a formula: `$name`, `$name.Health`, or either in double quotes. */
const REFERENCE = new RegExp(
  String.raw`"\$([^".]*)([^"]*)"|"[^"]*"|\$\$|\$([^.${NOT_IN_A_WORD}]+)([^${NOT_IN_A_WORD}]*)`,
  'g',
);

function renameInFormula(formula: string, from: string, to: string): string {
  const needsQuotes = new RegExp(`[${NOT_IN_A_WORD}]`).test(to);
  return formula.replace(REFERENCE, (whole, quoted?: string, quotedRest?: string, bare?: string, bareRest?: string) => {
    if (!isSameName(quoted ?? bare ?? '', from)) return whole;
    const word = `$${to}${quotedRest ?? bareRest ?? ''}`;
    return needsQuotes || quoted !== undefined ? `"${word}"` : word;
  });
}

type Reading = 'formula' | 'text' | 'log';

function renameInValue(value: Value, reading: Reading, from: string, to: string): Value {
  if (value.type !== 'text') return changeEach(value, (each) => renameInValue(each, reading, from, to));
  const old = textOf(value);
  let changed = old;
  if (old.startsWith('$') && isSameName(old.slice(1).trim(), from)) changed = `$${to}`;
  else if (reading === 'formula') changed = renameInFormula(old, from, to);
  else if (reading === 'log')
    changed = old.replace(/\{\{|\{([^}]*)\}/g, (whole, inner?: string) =>
      isSameName(inner?.trim() ?? '', from) ? `{${to}}` : whole,
    );
  return changed === old ? value : { type: 'text', text: changed };
}

function renameInNode(context: Context, node: Value, from: string, to: string): Value {
  const kind = kindOf(context, node);
  const held = heldGraph(kind, node);
  const inner = held === undefined ? [] : variablesOf(context.find('graphs', held));
  const readingOf = (type: string | undefined): Reading => (type === 'string' ? 'text' : 'formula');
  return changeEach(node, (value, key) => {
    if (key === 'kind' || key === 'then') return value;
    if (key === 'with' && value.type === 'map')
      return changeEach(value, (each, bound) =>
        renameInValue(each, readingOf(inner.find((variable) => isSameName(variable.name, bound))?.type), from, to),
      );
    const option = kind?.options.find((each) => isSameName(each.name, key));
    return renameInValue(value, isBuiltIn(kind, 'log') ? 'log' : readingOf(option?.type), from, to);
  });
}

/** The graph, and those inside it that have no variable of that name, and so see this one. By their folded names. */
function graphsThatSee(context: Context, graph: string, variable: string, seeing = new Set<string>()): Set<string> {
  seeing.add(fold(graph));
  for (const { value } of entriesOf(get(context.find('graphs', graph), 'nodes'))) {
    const held = heldGraph(kindOf(context, value), value);
    if (held !== undefined && !seeing.has(fold(held)) && !get(context.find('graphs', held), 'variables', variable))
      graphsThatSee(context, held, variable, seeing);
  }
  return seeing;
}

export function renameVariable(context: Context, graph: string, from: string, to: string, isHome: boolean): Edit {
  const seeing = graphsThatSee(context, graph, from);
  const inUses = inEachNode((node) => renameInNode(context, node, from, to));
  const inHolders = inEachNode((node) =>
    holds(context, node, graph) ? put(node, 'with', renameKey(get(node, 'with'), from, to)) : node,
  );
  return inEachGraph((name) => {
    if (isSameName(name, graph))
      return isHome
        ? inOrder(
            inUses,
            at(['variables'], (variables) => renameKey(variables, from, to)),
          )
        : inOrder();
    return seeing.has(fold(name)) ? inUses : inHolders;
  });
}
