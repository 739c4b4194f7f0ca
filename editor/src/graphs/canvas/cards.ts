// What is drawn for a node, and how large. Sizes are worked out from the text, so that a graph
// can be laid out before it is drawn, and nodes out of sight need never be.
import { isEvent } from '../model/catalogue';
import { displayOf, heldGraph, type Graph, type GraphNode, type Pin } from '../model/graph';
import { textOf, get } from '../yaml/values';

export const HEAD = 28;
export const PIN_ROW = 20;
export const OPTION_ROW = 17;
const MOST_OPTIONS = 4;

export interface PlacedPin extends Pin {
  /** From the top of the card. A plain `in` or `out` is beside the title, and has no label. */
  y: number;
  isWired: boolean;
}

export interface Card {
  name: string;
  kindName: string;
  /** Which colour it has. */
  tone: string;
  help: string;
  isLatent: boolean;
  /** The graph that it holds. */
  held: string | undefined;
  inputs: PlacedPin[];
  outputs: PlacedPin[];
  /** Where the options start. */
  pinsEnd: number;
  options: [string, string][];
  width: number;
  height: number;
}

/** A node that names an event, as `attach` does. */
export interface Mention {
  from: string;
  to: string;
}

const TONES: Record<string, string> = {
  Events: 'red',
  Flow: 'wall',
  Conditions: 'yellow',
  Data: 'green',
  Waits: 'cyan',
  Animation: 'attribute',
  Cameras: 'attribute',
  Host: 'brown',
  Actions: 'blue',
  Actors: 'blue',
};

export function toneOf(kind: GraphNode['kind']): string {
  if (!kind) return 'faint';
  if (/^gas\.(subgraph|entry|exit)$/.test(kind.fullName)) return 'purple';
  return TONES[kind.category] ?? 'pink';
}

const LABEL = '11.5px';
const TITLE = '600 12.5px';
const widths = new Map<string, number>();
let ruler: { pen: CanvasRenderingContext2D; family: string } | undefined;

function widthOf(text: string, font = LABEL): number {
  const key = `${font} ${text}`;
  if (!widths.has(key)) {
    ruler ??= {
      pen: document.createElement('canvas').getContext('2d')!,
      family: getComputedStyle(document.body).fontFamily,
    };
    ruler.pen.font = `${font} ${ruler.family}`;
    widths.set(key, ruler.pen.measureText(text).width);
  }
  return widths.get(key)!;
}

function placePins(pins: Pin[], plain: string, isWired: (pin: string) => boolean): PlacedPin[] {
  const inHead = pins[0]?.name === plain ? 1 : 0;
  return pins.map((pin, i) => ({
    ...pin,
    y: i < inHead ? HEAD / 2 : HEAD + 2 + (i - inHead + 0.5) * PIN_ROW,
    isWired: isWired(pin.name),
  }));
}

function cardOf(node: GraphNode, wired: Set<string>): Card {
  const isWired = (side: string) => (pin: string) => wired.has(JSON.stringify([side, node.name, pin]));
  // Most events are never switched, so only the inputs that are in use are drawn.
  const inputs = placePins(
    isEvent(node.kind) ? node.inputs.filter((pin) => isWired('in')(pin.name)) : node.inputs,
    'in',
    isWired('in'),
  );
  const outputs = placePins(node.outputs, 'out', isWired('out'));
  const all = [...node.options, ...node.bound].map(({ key, value }): [string, string] => [
    key,
    displayOf(value).slice(0, 200),
  ]);
  const options =
    all.length > MOST_OPTIONS
      ? [...all.slice(0, MOST_OPTIONS - 1), ['', `and ${all.length - MOST_OPTIONS + 1} more`] as [string, string]]
      : all;
  const pinsEnd = Math.max(HEAD, ...[...inputs, ...outputs].map((pin) => (pin.y > HEAD ? pin.y + PIN_ROW / 2 + 2 : 0)));
  const widest = (pins: PlacedPin[]) => Math.max(0, ...pins.map((pin) => (pin.y > HEAD ? widthOf(pin.name) : 0)));
  const title =
    widthOf(node.name, TITLE) +
    (node.name === node.kindName ? 0 : widthOf(node.kindName)) +
    (node.kind?.isLatent ? 20 : 0) +
    33;
  const width = Math.max(
    110,
    title,
    widest(inputs) + widest(outputs) + 44,
    ...options.map(([key, value]) => widthOf(key + value) + 32),
  );
  return {
    name: node.name,
    kindName: node.kindName,
    tone: toneOf(node.kind),
    help: node.kind?.help ?? '',
    isLatent: node.kind?.isLatent ?? false,
    held: heldGraph(node.kind, node.entry.value),
    inputs,
    outputs,
    pinsEnd,
    options,
    width: Math.min(Math.ceil(width / 10) * 10, 280),
    height: pinsEnd + (options.length ? options.length * OPTION_ROW + 8 : 0),
  };
}

export function cardsOf(graph: Graph): Card[] {
  const wired = new Set(
    graph.wires.flatMap((wire) => [
      JSON.stringify(['out', wire.from, wire.output]),
      JSON.stringify(['in', wire.to, wire.input]),
    ]),
  );
  return graph.nodes.map((node) => cardOf(node, wired));
}

export function mentionsOf(graph: Graph): Mention[] {
  return graph.nodes.flatMap((node) =>
    (node.kind?.options ?? []).flatMap((option) => {
      const event =
        option.type === 'event' ? graph.findNode(textOf(get(node.entry.value, option.name)).trim()) : undefined;
      return event ? { from: node.name, to: event.name } : [];
    }),
  );
}
