// What a designer can do to a graph. Each edit takes the graph's value and gives a new one, in the
// shortest form that the format has and that leaves the rest as it was written.
import { writtenAs } from '../yaml/excerpts';
import { Refusal } from '../yaml/rewrite';
import {
  changeEach,
  entriesOf,
  fold,
  get,
  isBlank,
  isSameName,
  itemsOf,
  list,
  mapping,
  name,
  onLines,
  put,
  text,
  update,
} from '../yaml/values';
import type { Value } from '../yaml/values';
import { isCondition, isEvent } from './catalogue';
import type { Kind } from './catalogue';
import { isByOutput, targetOf } from './graph';
import type { Graph, GraphNode, Wire } from './graph';

export type Edit = (value: Value | undefined) => Value | undefined;

export const inOrder =
  (...edits: Edit[]): Edit =>
  (value) =>
    edits.reduce((sofar, edit) => edit(sofar), value);
export const at =
  (path: string[], edit: Edit): Edit =>
  (value) =>
    update(value, path, edit);

// ---- Names ----

const MOST_NAME_BYTES = 100;

/** Only what would make a wire or a `$name` mean something else. The library judges the rest. */
export function checkName(wanted: string, taken: readonly string[], old?: string): void {
  if (!wanted) throw new Refusal('It needs a name.');
  if (/[./$,"\p{Cc}]/u.test(wanted))
    throw new Refusal('A name holds no dot, slash, dollar sign, comma, double quote or tab.');
  if (new TextEncoder().encode(wanted).length > MOST_NAME_BYTES)
    throw new Refusal('The name is past the limit of 100 bytes.');
  const twin = taken.find((each) => each !== old && isSameName(each, wanted));
  if (twin !== undefined) throw new Refusal(`There is already one named ${twin}.`);
}

export function freeName(stem: string, taken: readonly string[]): string {
  const used = new Set(taken.map(fold));
  if (!used.has(fold(stem))) return stem;
  const base = stem.replace(/_\d+$/, '');
  let number = 2;
  while (used.has(fold(`${base}_${number}`))) number++;
  return `${base}_${number}`;
}

// ---- Maps that may be written as just their first key's value ----

/** A node may be just its kind, a wire its `to`, and a variable its type. */
export function putBeside(
  value: Value | undefined,
  first: string,
  key: string,
  wanted: Value | undefined,
  before?: string,
): Value | undefined {
  if (value?.type === 'map')
    return put(value, key, wanted ?? value.inherited?.find((entry) => isSameName(entry.key, key))?.value, before);
  if (key === first) return wanted;
  if (!wanted) return value;
  return value && !isBlank(value) ? mapping([first, value], [key, wanted]) : mapping([key, wanted]);
}

// ---- Nodes ----

const inNode = (node: string, edit: Edit): Edit => at(['nodes', node], edit);

export function addNode(nodeName: string, kind: Kind, options: [string, Value][] = []): Edit {
  const pins = kind.options.filter(
    (option) => option.isRequired && (option.type === 'inputs' || option.type === 'outputs'),
  );
  const all = [...pins.map((option): [string, Value] => [option.name, text('2')]), ...options];
  const isBare = !all.length && !kind.outputs.length && !kind.options.some((option) => option.isRequired);
  return inNode(nodeName, () => (isBare ? name(kind.name) : mapping(['kind', name(kind.name)], ...all)));
}

/** With no value, the option goes back to its default, or to what `<<` gives. */
export const setOption = (node: string, key: string, value: Value | undefined): Edit =>
  inNode(node, (old) => putBeside(old, 'kind', key, value, 'then'));

export function setBinding(node: string, key: string, value: Value | undefined): Edit {
  return inNode(node, (old) => {
    const bound = put(get(old, 'with'), key, value);
    return bound.entries.length ? putBeside(old, 'kind', 'with', bound, 'then') : without(old, 'with', bound);
  });
}

/** A key that `<<` would give back is kept, and is `empty`. */
function without(map: Value | undefined, key: string, empty: Value): Value | undefined {
  if (map?.type !== 'map') return map;
  return put(map, key, map.inherited?.some((entry) => isSameName(entry.key, key)) ? empty : undefined);
}

function withThen(node: Value | undefined, then: Value | undefined): Value | undefined {
  if (then === get(node, 'then')) return node;
  return then ? putBeside(node, 'kind', 'then', then) : without(node, 'then', list([]));
}

/** Changes or drops each wire of one output. A list that falls to one wire loses its brackets, unless it has lines of its own. */
function changeList(wires: Value, change: (wire: Value, place: number) => Value | undefined): Value | undefined {
  if (wires.type !== 'list') return isBlank(wires) ? wires : change(wires, 0);
  let place = 0;
  const changed = changeEach(wires, (wire) => change(wire, place++));
  const items = itemsOf(changed);
  if (items.length === wires.items.length) return changed;
  return items.length > 1 || (items.length === 1 && !wires.isInline) ? changed : items[0];
}

/** Changes or drops each wire that leaves a node. */
export function changeWires(
  node: Value,
  change: (wire: Value, key: string | undefined, place: number) => Value | undefined,
): Value {
  const then = get(node, 'then');
  if (!then) return node;
  if (!isByOutput(then))
    return (
      withThen(
        node,
        changeList(then, (wire, place) => change(wire, undefined, place)),
      ) ?? node
    );
  const changed = changeEach(then, (wires, key) => changeList(wires, (wire, place) => change(wire, key, place)));
  return withThen(node, changed === then || entriesOf(changed).length ? changed : undefined) ?? node;
}

export const inEachNode = (change: (node: Value, name: string) => Value | undefined): Edit =>
  at(['nodes'], (nodes) => nodes && changeEach(nodes, change));

/** The wires into them go too. */
export function deleteNodes(names: readonly string[]): Edit {
  const doomed = new Set(names.map(fold));
  return inEachNode((node, key) =>
    doomed.has(fold(key))
      ? undefined
      : changeWires(node, (wire) => (doomed.has(fold(targetOf(wire).node)) ? undefined : wire)),
  );
}

export function retarget(wire: Value, node: string, input: string | undefined): Value {
  return putBeside(wire, 'to', 'to', name(input === undefined ? node : `${node}.${input}`)) ?? wire;
}

/** Points the wires and the `event` options of a node at other nodes, by their folded names. */
export function redirect(node: Value, kind: Kind | undefined, names: ReadonlyMap<string, string>): Value {
  const wired = changeWires(node, (wire) => {
    const target = targetOf(wire);
    const to = names.get(fold(target.node));
    return to === undefined ? wire : retarget(wire, to, target.input);
  });
  return changeEach(wired, (value, key) => {
    const namesEvent = kind?.options.some((option) => option.type === 'event' && isSameName(option.name, key));
    const to = namesEvent && value.type === 'text' ? names.get(fold(value.text?.trim() ?? '')) : undefined;
    return to === undefined ? value : name(to);
  });
}

export interface Copy {
  node: GraphNode;
  /** Its text, as `excerptOf` gives it. */
  excerpt?: string;
}

/** Copies keep the wires among themselves, and lose the rest. `names` has the new name of each, by its old one, folded. */
export function addCopies(copies: readonly Copy[], names: ReadonlyMap<string, string>): Edit {
  return inOrder(
    ...copies.map(({ node, excerpt }) => {
      const whole = node.entry.value.type === 'map' ? { ...node.entry.value, inherited: undefined } : node.entry.value;
      const inner = changeWires(whole, (wire) => (names.has(fold(targetOf(wire).node)) ? wire : undefined));
      const key = names.get(fold(node.name)) ?? node.name;
      return inNode(key, () => writtenAs(excerpt, key, redirect(inner, node.kind, names)));
    }),
  );
}

// ---- Wires ----

function append(wires: Value | undefined, wire: Value): Value {
  if (wires?.type === 'list') return list([...wires.items, wire]);
  return wires && !isBlank(wires) ? list([wires, wire]) : wire;
}

/** A wire leaves out a first pin, unless the library wants it named, or the designer has chosen the pins and so may reorder them. */
function namesInput(to: GraphNode, input: string): boolean {
  return (
    input !== to.inputs[0]?.name ||
    isEvent(to.kind) ||
    (to.hasOwnPins && to.inputs.length > 1 && !to.kind?.inputs.length)
  );
}

export function connect(from: GraphNode, output: string, to: GraphNode, input: string): Edit {
  const first = from.outputs[0]?.name ?? output;
  const namesOutput = output !== first || isCondition(from.kind) || (from.hasOwnPins && from.outputs.length > 1);
  const wire = name(namesInput(to, input) ? `${to.name}.${input}` : to.name);
  return inNode(from.name, (node) => {
    const then = get(node, 'then');
    if (isByOutput(then)) return withThen(node, put(then, output, append(get(then, output), wire)));
    const hasWires = then !== undefined && itemsOf(then).length > 0;
    if (output === first && (hasWires || !namesOutput)) return withThen(node, append(then, wire));
    return withThen(node, hasWires ? mapping([first, then], [output, wire]) : mapping([output, wire]));
  });
}

function changeChosen(wires: readonly Wire[], change: (wire: Value) => Value | undefined): Edit {
  return inEachNode((node, from) => {
    const own = wires.filter((wire) => wire.from === from);
    if (!own.length) return node;
    return changeWires(node, (wire, key, place) =>
      own.some((each) => each.key === key && each.place === place) ? change(wire) : wire,
    );
  });
}

export const disconnect = (wires: readonly Wire[]): Edit => changeChosen(wires, () => undefined);

/** It keeps its delay and its turn. */
export const moveWireEnd = (wire: Wire, to: GraphNode, input: string): Edit =>
  changeChosen([wire], (old) => retarget(old, to.name, namesInput(to, input) ? input : undefined));

export function setDelay(wire: Wire, delay: string): Edit {
  return changeChosen([wire], (old) => {
    if (delay) return putBeside(old, 'to', 'delay', text(delay));
    if (!get(old, 'delay')) return old;
    const rest = without(old, 'delay', text('0'));
    return old.isInline && entriesOf(rest).length === 1 ? get(rest, 'to') : rest;
  });
}

/** Swaps a wire with its neighbour, since an output's wires fire in the order written. */
export function moveWire(wire: Wire, step: -1 | 1): Edit {
  return at(['nodes', wire.from, 'then', ...(wire.key === undefined ? [] : [wire.key])], (wires) => {
    const items = [...itemsOf(wires)];
    const [own, other] = [items[wire.place], items[wire.place + step]];
    if (!own || !other) return wires;
    [items[wire.place], items[wire.place + step]] = [other, own];
    return list(items);
  });
}

export const isWired = (graph: Graph, from: string, output: string, to: string, input: string): boolean =>
  graph.wires.some(
    (wire) => wire.from === from && wire.output === output && wire.to === to && wire.input === input && !wire.delay,
  );

// ---- Variables and graphs ----

/** The graph's first variable goes above its nodes. */
export function addVariable(variable: string, type: string): Edit {
  return (graph) => {
    const old = get(graph, 'variables');
    const variables = put(old, variable, name(type));
    return put(graph, 'variables', entriesOf(old).length ? variables : onLines(variables), 'nodes');
  };
}

export const setVariableKey = (variable: string, key: string, value: Value | undefined): Edit =>
  at(['variables', variable], (old) => putBeside(old, 'type', key, value));

export function deleteVariable(variable: string): Edit {
  return (graph) => {
    const rest = put(get(graph, 'variables'), variable, undefined);
    return rest.entries.length ? put(graph, 'variables', rest) : without(graph, 'variables', rest);
  };
}

/** Of the whole file. A new section goes above the scenario. */
export function addDefinition(section: string, definition: string, value: Value): Edit {
  return (root) => put(root, section, onLines(put(get(root, section), definition, value)), 'scenario');
}

export const newGraph = (start: Kind): Value =>
  onLines(mapping(['nodes', onLines(mapping([start.name, mapping(['kind', name(start.name)])]))]));
