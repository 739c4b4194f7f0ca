// A graph as the library will understand it: nodes with all their pins, and wires with both ends named.
// A graph with mistakes is read as far as it goes, so that they can be seen and mended.
import { entriesOf, fold, get, isSameName, itemsOf, textOf } from '../yaml/values';
import type { Entry, Value } from '../yaml/values';
import { isBuiltIn, splitList } from './catalogue';
import type { Catalogue, Kind } from './catalogue';

/** All that a graph can refer to. */
export interface Context {
  catalogue: Catalogue;
  /** A definition in this file, or in one that is loaded with it. */
  find: (section: string, name: string) => Value | undefined;
}

export interface Pin {
  name: string;
  /** A wire names it, but the node has no such pin. */
  isUnknown?: boolean;
}

export interface GraphNode {
  name: string;
  entry: Entry;
  kindName: string;
  /** Undefined for a misspelt kind, or one of the game's when its plugin is not loaded. */
  kind: Kind | undefined;
  inputs: Pin[];
  outputs: Pin[];
  /** Some of its pins come from its options, so their order may change. */
  hasOwnPins: boolean;
  options: readonly Entry[];
  /** What is under `with`. */
  bound: readonly Entry[];
}

export interface Wire {
  id: string;
  from: string;
  output: string;
  /** The key of `then` that it is under, if `then` is a map of outputs. */
  key: string | undefined;
  /** Among its output's wires, which is the order in which they fire. */
  place: number;
  to: string;
  input: string;
  delay: string;
  /** The graph has no node of that name. */
  isLoose: boolean;
}

export interface Variable {
  name: string;
  type: string;
  value: Value | undefined;
  isExternal: boolean;
}

export interface Graph {
  name: string;
  nodes: GraphNode[];
  wires: Wire[];
  variables: Variable[];
  findNode: (name: string) => GraphNode | undefined;
}

const MOST_PINS = 64;

export const isTrue = (value: Value | undefined): boolean => /^(true|yes|on)$/i.test(textOf(value));
export const kindNameOf = (node: Value | undefined): string => textOf(node?.type === 'map' ? get(node, 'kind') : node);

/** No output is named `to`, so a map that has that key is one wire. */
export const isByOutput = (then: Value | undefined): boolean =>
  then?.type === 'map' && !then.entries.some(({ key }) => key === 'to');

export function targetOf(wire: Value): { node: string; input: string | undefined } {
  const [node = '', ...rest] = textOf(wire.type === 'map' ? get(wire, 'to') : wire).split('.');
  return { node: node.trim(), input: rest.length ? rest.join('.').trim() : undefined };
}

/** The names in a list, or in text with commas. */
export const namesIn = (value: Value | undefined): string[] =>
  itemsOf(value).flatMap((item) => splitList(textOf(item)));

function pinsNamedBy(value: Value | undefined): string[] {
  const names = namesIn(value);
  const count = names.length === 1 ? Number(names[0]) : NaN;
  if (Number.isNaN(count)) return names;
  return Array.from({ length: Math.max(0, Math.min(Math.floor(count), MOST_PINS)) }, (_, i) => String(i + 1));
}

function eventsOf(timeline: Value | undefined): string[] {
  const tracks = entriesOf(get(timeline, 'tracks')).filter((track) =>
    isSameName(textOf(get(track.value, 'kind')), 'event'),
  );
  const keys = tracks.flatMap((track) => entriesOf(get(track.value, 'keys')));
  return keys.flatMap(({ value }) => namesIn(value.type === 'map' ? get(value, 'value') : value));
}

/** The name of the graph that a sub-graph's node holds. */
export const heldGraph = (kind: Kind | undefined, node: Value): string | undefined =>
  isBuiltIn(kind, 'subgraph') ? textOf(get(node, 'graph')).trim() : undefined;

function ownPins(context: Context, kind: Kind, node: Value, side: 'inputs' | 'outputs'): string[] {
  const held = heldGraph(kind, node);
  if (held !== undefined) {
    const inner = entriesOf(get(context.find('graphs', held), 'nodes'));
    const role = side === 'inputs' ? 'entry' : 'exit';
    return inner
      .filter(({ value }) => isBuiltIn(context.catalogue.find(kindNameOf(value)), role))
      .map(({ key }) => key);
  }
  if (isBuiltIn(kind, 'timeline') && side === 'outputs')
    return eventsOf(context.find('timelines', textOf(get(node, 'timeline'))));
  return kind.options.filter((option) => option.type === side).flatMap((option) => pinsNamedBy(get(node, option.name)));
}

function pinsOf(names: string[]): Pin[] {
  return names.filter((name, i) => names.findIndex((other) => isSameName(name, other)) === i).map((name) => ({ name }));
}

function readNode(context: Context, entry: Entry): GraphNode {
  const kindName = kindNameOf(entry.value);
  const kind = context.catalogue.find(kindName);
  const inputs = kind ? ownPins(context, kind, entry.value, 'inputs') : [];
  const outputs = kind ? ownPins(context, kind, entry.value, 'outputs') : [];
  // An action may have a plain option named `with`.
  const bound = get(entry.value, 'with');
  const isOwnKey = (key: string) => key === 'kind' || key === 'then' || (key === 'with' && !textOf(bound));
  return {
    name: entry.key,
    entry,
    kindName,
    kind,
    inputs: pinsOf(kind ? [...kind.inputs, ...inputs, ...kind.lastInputs] : ['in']),
    outputs: pinsOf(kind ? [...kind.outputs, ...outputs] : ['out']),
    hasOwnPins: !isBuiltIn(kind, 'timeline') && inputs.length + outputs.length > 0,
    options: entriesOf(entry.value).filter(({ key }) => !isOwnKey(fold(key))),
    bound: entriesOf(bound),
  };
}

/** The pin's own spelling. One that the node lacks is added to it, so that its wire has an end. */
function findPin(node: GraphNode, pins: Pin[], name: string | undefined): string {
  const pin = name === undefined ? pins[0] : pins.find((each) => isSameName(each.name, name));
  if (pin) return pin.name;
  pins.push({ name: name ?? '?', isUnknown: node.kind !== undefined });
  return name ?? '?';
}

function readWires(node: GraphNode, findNode: Graph['findNode']): Wire[] {
  const then = get(node.entry.value, 'then');
  const lists = isByOutput(then) ? entriesOf(then) : [{ key: undefined, value: then }];
  return lists.flatMap(({ key, value }) =>
    itemsOf(value).map((wire, place) => {
      const target = targetOf(wire);
      const to = findNode(target.node);
      const output = findPin(node, node.outputs, key);
      return {
        id: JSON.stringify([node.name, key ?? output, place]),
        from: node.name,
        output,
        key,
        place,
        to: to?.name ?? target.node,
        input: to ? findPin(to, to.inputs, target.input) : (target.input ?? ''),
        delay: textOf(get(wire, 'delay')),
        isLoose: !to,
      };
    }),
  );
}

function readVariable({ key, value }: Entry): Variable {
  const type = textOf(value.type === 'map' ? get(value, 'type') : value);
  return { name: key, type: fold(type), value: get(value, 'value'), isExternal: isTrue(get(value, 'external')) };
}

export const variablesOf = (graph: Value | undefined): Variable[] =>
  entriesOf(get(graph, 'variables')).map(readVariable);

export function readGraph(context: Context, name: string, value: Value | undefined): Graph {
  const byName = new Map<string, GraphNode>();
  for (const entry of entriesOf(get(value, 'nodes')))
    if (!byName.has(fold(entry.key))) byName.set(fold(entry.key), readNode(context, entry));
  const nodes = [...byName.values()];
  const findNode = (wanted: string) => byName.get(fold(wanted));
  return {
    name,
    nodes,
    wires: nodes.flatMap((node) => readWires(node, findNode)),
    variables: variablesOf(value),
    findNode,
  };
}

/** The names that a node takes under `with`, and their types. */
export function bindingsOf(
  context: Context,
  node: GraphNode,
): { name: string; type: string; value: Value | undefined }[] {
  const held = heldGraph(node.kind, node.entry.value);
  if (held !== undefined) return variablesOf(context.find('graphs', held)).filter((variable) => variable.isExternal);
  if (!isBuiltIn(node.kind, 'timeline')) return [];
  const groups = get(context.find('timelines', textOf(get(node.entry.value, 'timeline'))), 'groups');
  return entriesOf(groups).map(({ key, value }) => ({ name: key, type: 'actor', value }));
}

/** A value as a designer would type it. */
export function displayOf(value: Value | undefined): string {
  if (value?.type === 'list')
    return value.items.map((item) => (item.type === 'list' ? `[${displayOf(item)}]` : displayOf(item))).join(', ');
  if (value?.type !== 'map') return textOf(value);
  const inner = (each: Value): string => {
    if (each.type === 'text')
      return /^[\p{L}\p{N}_$.]*$/u.test(textOf(each)) ? textOf(each) : JSON.stringify(each.text);
    return each.type === 'list' ? `[${each.items.map(inner).join(', ')}]` : displayOf(each);
  };
  return `{${value.entries.map((entry) => `${entry.key}: ${inner(entry.value)}`).join(', ')}}`;
}
