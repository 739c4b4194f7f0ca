// Random graphs, written in every style, take random edits. Each edit is also made to a plain record
// of what the graph means. The text must agree with that record, to the editor and to the library.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { isMap } from 'yaml';
import { contextOf, gaskit, kindNamed, must, scratchFolder } from '../testing/library';
import { Dice, inSomeStyle, toJson } from '../testing/styles';
import type { Data } from '../testing/styles';
import { rewrite } from '../yaml/rewrite';
import { lineStart, nextLine, readSource, spanOf } from '../yaml/source';
import { startWithComments } from '../yaml/splices';
import type { Source } from '../yaml/source';
import { entriesOf, fold, get, list, text } from '../yaml/values';
import type { Value } from '../yaml/values';
import * as edits from './edits';
import { displayOf, readGraph } from './graph';
import type { Graph } from './graph';
import { renameNode, renameVariable } from './references';

const SEEDS = Number(process.env.GASKIT_SEEDS ?? 120);
const FIRST_SEED = Number(process.env.GASKIT_FIRST_SEED ?? 0);
const EDITS = 12;

const NAMES = [
  'a',
  'door',
  'Boss',
  '문',
  '화염 구',
  "Hunter's Mark",
  'null',
  'true',
  '7',
  'x y',
  'Off',
  'Word: Shield',
  'a #1',
  '<b>',
  'to',
  'kind',
  'then',
  '😀',
];
const SAYINGS = [
  'hi',
  'Well, then',
  'a: b',
  '# no',
  "it's",
  'say "so"',
  '[x]',
  'null',
  '안녕',
  'back\\slash',
  '- dash',
  '*star',
  '12',
  'a\nb',
  'why?',
];
const KINDS: Record<string, Record<string, (string | number | boolean | number[])[]>> = {
  log: { text: SAYINGS },
  delay: { seconds: [1, 0.25, 'min(1, 2)', '$n + 1', '$n'], again: ['restart', 'ignore'] },
  gate: { open: [true, false], closes_after: [2, '$n'] },
  compare: { a: [1, '$n'], b: [2] },
  switch: { outputs: [3] },
  teleport: {
    at: [
      [1, 2, 3],
      [0, -1.5, 0],
    ],
  },
  level_loaded: { max: [1, 2] },
  exit: { failed: [true] },
  end_game: {},
};
const NEEDED = ['text', 'seconds', 'a', 'b', 'outputs', 'at'];

interface PlainWire {
  output: string;
  to: PlainNode;
  input: string;
  delay: number;
}

interface PlainNode {
  name: string;
  kind: string;
  options: Map<string, Data>;
  wires: PlainWire[];
}

interface Plain {
  nodes: PlainNode[];
  variable: string;
}

const outputsOf = (node: PlainNode) => (node.kind === 'switch' ? ['1', '2', '3'] : kindNamed(node.kind).outputs);
const asValue = (data: Data): Value => (Array.isArray(data) ? list(data.map(asValue)) : text(toText(data)));
const toText = (data: Data): string =>
  typeof data === 'object' ? [...data.values()].map(toText).join(', ') : String(data);

function someName(dice: Dice, plain: Plain): string {
  return edits.freeName(
    dice.pick(NAMES),
    plain.nodes.map((node) => node.name),
  );
}

function someOption(dice: Dice, plain: Plain, kind: string, key: string): Data {
  const data = dice.pick(must(KINDS[kind]?.[key]));
  return typeof data === 'string' ? data.replace('$n', `$${plain.variable}`) : data;
}

function someNode(dice: Dice, plain: Plain): PlainNode {
  const kind = dice.pick(Object.keys(KINDS));
  const keys = Object.keys(must(KINDS[kind])).filter((key) => NEEDED.includes(key) || dice.percent(30));
  return {
    name: someName(dice, plain),
    kind,
    options: new Map(keys.map((key) => [key, someOption(dice, plain, kind, key)])),
    wires: [],
  };
}

function someWire(dice: Dice, plain: Plain, from: PlainNode): PlainWire {
  const to = dice.pick(plain.nodes);
  const pin = (pins: string[]) => (dice.percent(60) ? must(pins[0]) : dice.pick(pins));
  return { output: pin(outputsOf(from)), to, input: pin(kindNamed(to.kind).inputs), delay: dice.percent(25) ? 0.5 : 0 };
}

function somePlain(dice: Dice): Plain {
  const plain: Plain = { nodes: [], variable: 'n' };
  for (let count = dice.below(9); count > 0; count--) plain.nodes.push(someNode(dice, plain));
  for (const node of plain.nodes.filter((each) => outputsOf(each).length))
    for (let count = dice.below(4); count > 0; count--) node.wires.push(someWire(dice, plain, node));
  return plain;
}

/** With `dice` it takes some of the format's shorthands. With none it spells everything out. */
function toData(plain: Plain, dice?: Dice): Map<string, Data> {
  const shortens = () => dice?.percent(70) ?? false;
  const wireData = ({ to, input, delay }: PlainWire): Data => {
    const node = dice?.percent(10) ? to.name.replace(/[a-z]/g, (letter) => letter.toUpperCase()) : to.name;
    const target =
      to.kind !== 'level_loaded' && input === kindNamed(to.kind).inputs[0] && shortens() ? node : `${node}.${input}`;
    if (!delay) return shortens() ? target : new Map([['to', target]]);
    const pairs: [string, Data][] = [
      ['to', target],
      ['delay', delay],
    ];
    return new Map(dice?.percent(20) ? pairs.reverse() : pairs);
  };
  const nodeData = (node: PlainNode): Data => {
    const then = new Map<string, Data>();
    for (const output of outputsOf(node)) {
      const wires = node.wires.filter((wire) => wire.output === output).map(wireData);
      if (wires.length || dice?.percent(5)) then.set(output, wires.length === 1 && shortens() ? must(wires[0]) : wires);
    }
    const alone =
      then.size === 1 && node.kind !== 'compare' && shortens() ? then.get(must(outputsOf(node)[0])) : undefined;
    const pairs: [string, Data][] = [['kind', node.kind], ...node.options];
    if (then.size) pairs.push(['then', alone ?? then]);
    return pairs.length === 1 && shortens() ? node.kind : new Map(dice?.percent(15) ? pairs.reverse() : pairs);
  };
  const graph = new Map<string, Data>([
    ['variables', new Map([[plain.variable, shortens() ? 'int' : new Map([['type', 'int']])]])],
    ['nodes', new Map(plain.nodes.map((node) => [node.name, nodeData(node)]))],
  ]);
  const sections: [string, Data][] = [
    ['graphs', new Map([['Main', graph]])],
    ['tags', ['Player']],
  ];
  return new Map(dice?.percent(50) ? sections.reverse() : sections);
}

const graphOf = (source: Source): Graph =>
  readGraph(contextOf(source.root), 'Main', get(source.root, 'graphs', 'Main'));

function meaningOf(graph: Graph): unknown {
  return graph.nodes.map((node) => ({
    name: node.name,
    kind: node.kindName,
    options: Object.fromEntries(node.options.map(({ key, value }) => [key, displayOf(value)])),
    wires: node.outputs.map((pin) =>
      graph.wires
        .filter((wire) => wire.from === node.name && wire.output === pin.name)
        .map((wire) => [wire.to, wire.input, wire.delay]),
    ),
  }));
}

interface Step {
  what: string;
  edit: edits.Edit;
  /** The nodes whose lines it may change, by their names before it. Undefined is any. */
  touches?: string[];
  /** It may delete lines, with the comments on them. */
  removes?: boolean;
}

const inMain = (edit: edits.Edit) => edits.at(['graphs', 'Main'], edit);

/** Makes an edit to the record, and gives the same edit for the text. */
function someStep(dice: Dice, plain: Plain, source: Source): Step | undefined {
  const graph = graphOf(source);
  const choice = plain.nodes.length ? dice.below(12) : 0;
  if (choice === 0) {
    const added = someNode(dice, plain);
    plain.nodes.push(added);
    const options = [...added.options].map(([key, data]) => edits.setOption(added.name, key, asValue(data)));
    return {
      what: 'add',
      edit: inMain(edits.inOrder(edits.addNode(added.name, kindNamed(added.kind)), ...options)),
      touches: [],
    };
  }
  const node = dice.pick(plain.nodes);
  const { name } = node;
  const shown = must(graph.findNode(name));
  const senders = plain.nodes.filter((each) => each.wires.some((wire) => wire.to === node)).map((each) => each.name);
  if (choice === 1) {
    plain.nodes = plain.nodes.filter((each) => each !== node);
    for (const each of plain.nodes) each.wires = each.wires.filter((wire) => wire.to !== node);
    return { what: 'delete', edit: inMain(edits.deleteNodes([name])), touches: [name, ...senders], removes: true };
  }
  if (choice === 2) {
    node.name = someName(dice, plain);
    return {
      what: 'rename',
      edit: renameNode(contextOf(source.root), 'Main', shown, node.name, true),
      touches: [name, ...senders],
    };
  }
  if (choice === 3) {
    const [from, to] = [plain.variable, plain.variable === 'n' ? '수' : 'n'];
    plain.variable = to;
    for (const { options } of plain.nodes)
      for (const [key, data] of options)
        if (typeof data === 'string') options.set(key, data.replace(`$${from}`, `$${to}`));
    return { what: 'rename a variable', edit: renameVariable(contextOf(source.root), 'Main', from, to, true) };
  }
  if (choice <= 5) {
    const keys = Object.keys(must(KINDS[node.kind]));
    if (!keys.length) return undefined;
    const key = dice.pick(keys);
    const isInherited =
      shown.entry.value.type === 'map' && shown.entry.value.inherited?.some((entry) => entry.key === key);
    const data =
      NEEDED.includes(key) || isInherited || dice.percent(50) ? someOption(dice, plain, node.kind, key) : undefined;
    if (data === undefined) node.options.delete(key);
    else node.options.set(key, data);
    return {
      what: `set ${key}`,
      edit: inMain(edits.setOption(name, key, data === undefined ? undefined : asValue(data))),
      touches: [name],
      removes: data === undefined,
    };
  }
  if (!outputsOf(node).length) return undefined;
  if (choice <= 8 || !node.wires.length) {
    const wire = { ...someWire(dice, plain, node), delay: 0 };
    node.wires.push(wire);
    return {
      what: 'wire',
      edit: inMain(edits.connect(shown, wire.output, must(graph.findNode(wire.to.name)), wire.input)),
      touches: [name],
    };
  }
  const wire = dice.pick(node.wires);
  const fellows = node.wires.filter((each) => each.output === wire.output);
  const place = fellows.indexOf(wire);
  const drawn = must(
    graph.wires.find((each) => each.from === name && each.output === wire.output && each.place === place),
  );
  const next = fellows[place + 1];
  if (choice === 9) {
    node.wires = node.wires.filter((each) => each !== wire);
    return { what: 'unwire', edit: inMain(edits.disconnect([drawn])), touches: [name], removes: true };
  }
  const span = spanOf(source, shown.entry);
  const hasOwnAlias = /&(a\d+)\b[^]*\*\1\b/.test(source.text.slice(span?.from, span?.to));
  if (choice === 10 && next && !hasOwnAlias) {
    node.wires = node.wires.map((each) => (each === wire ? next : each === next ? wire : each));
    return { what: 'reorder', edit: inMain(edits.moveWire(drawn, 1)), touches: [name] };
  }
  wire.delay = dice.pick([0, 2]);
  return {
    what: 'delay',
    edit: inMain(edits.setDelay(drawn, wire.delay ? String(wire.delay) : '')),
    touches: [name],
    removes: !wire.delay,
  };
}

const commentsIn = (written: string): string[] => written.match(/# (note|above) \d+|# A level|# The end/g) ?? [];

/** The lines that are not those nodes'. A node with an alias is left out too, since it may have to take over an anchor. */
function linesOutside(source: Source, touched: string[], deleted?: string): string[] {
  let rest = source.text;
  for (const entry of entriesOf(get(source.root, 'graphs', 'Main', 'nodes'))) {
    const span = must(spanOf(source, entry));
    if (!touched.includes(entry.key) && !source.text.slice(span.from, span.to).includes('*a')) continue;
    const start = entry.key === deleted ? startWithComments(source.text, span) : span.from;
    const [from, to] = [lineStart(source.text, start), nextLine(source.text, span.to)];
    rest = rest.slice(0, from) + ' '.repeat(to - from - 1) + '\n' + rest.slice(to);
  }
  return rest.split(/\r?\n/).filter((line) => line.trim() && !line.includes('*a'));
}

function isSubsequence(part: string[], whole: string[]): boolean {
  let place = 0;
  return part.every((item) => (place = whole.indexOf(item, place) + 1) > 0);
}

function checkText(before: Source, after: Source, step: Step): void {
  expect(
    /\r\n/.test(before.text) ? /(?<!\r)\n|\r(?!\n)/.test(after.text) : after.text.includes('\r'),
    'line ends',
  ).toBe(false);
  if (!step.removes) expect(commentsIn(after.text).sort()).toEqual(commentsIn(before.text).sort());
  if (!step.touches) return;
  const outside = linesOutside(before, step.touches, step.what === 'delete' ? step.touches[0] : undefined);
  expect(isSubsequence(commentsIn(outside.join('\n')), commentsIn(after.text)), 'comments outside it stay').toBe(true);
  // `nodes` has a new form when it fills or empties.
  const neighbour = graphOf(before).nodes.at(-1)?.entry;
  if (!neighbour || !graphOf(after).nodes.length) return;
  // Between braces, a neighbour may gain or lose a comma, and a new node may share its line.
  const isInBraces = [...before.values].some(
    ([node]) => isMap(node) && node.flow && node.items.some((pair) => pair === neighbour.pair),
  );
  const tidy = (line: string) => (isInBraces ? line.replaceAll(',', '') : line);
  const kept = isInBraces && step.what === 'add' ? linesOutside(before, [neighbour.key]) : outside;
  expect(isSubsequence(kept.map(tidy), after.text.split(/\r?\n/).map(tidy)), 'lines outside it stay').toBe(true);
}

/** The library's own drawing of the graph. What a file is free to order or leave out is evened out. */
function drawing(path: string, written: string, plain: Plain): string[] {
  writeFileSync(path, written);
  const lines = fold(gaskit('graph', path, 'Main')).split('\n');
  const nodes = lines
    .filter((line) => line.includes('fillcolor'))
    .map((line) =>
      line
        .split(/\\[nl]/)
        .sort()
        .join(' '),
    );
  const wires = lines.flatMap((line) => {
    const [, from, to, output, delay = '', input] =
      /^ {2}n(\d+) -> n(\d+) \[label=" (\w*)( after \S+ s)?(?: > (\w+))?"/.exec(line) ?? [];
    if (!to) return [];
    return {
      pin: `${from}.${output}`,
      end: `${to}.${input ?? kindNamed(must(plain.nodes[Number(to)]).kind).inputs[0]}${delay}`,
    };
  });
  expect([nodes.length, wires.length]).toEqual([plain.nodes.length, plain.nodes.flatMap((node) => node.wires).length]);
  return [...nodes, ...wires.sort((a, b) => a.pin.localeCompare(b.pin)).map(({ pin, end }) => `${pin} ${end}`)];
}

test(
  'random edits change only their own lines, and the library reads what was meant',
  { timeout: 600_000 },
  async () => {
    const folder = scratchFolder();
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      await setImmediate();
      const dice = new Dice(seed);
      const plain = somePlain(dice);
      const written = inSomeStyle(dice, toData(plain, dice));
      let source = readSource(written.text);
      let story = `seed ${seed}`;
      try {
        expect(source.error).toBeUndefined();
        for (let count = 0; count < EDITS; count++) {
          const step = someStep(dice, plain, source);
          if (!step) continue;
          story = `seed ${seed}, ${step.what} ${step.touches?.join()}`;
          const wanted = step.edit(source.root);
          const held = rewrite(source, wanted, { holdsAliases: true }).source;
          const followed = rewrite(source, wanted, { unsharedKey: 'then' });
          story += `, giving\n${held.text}`;
          expect(meaningOf(graphOf(held))).toEqual(meaningOf(graphOf(readSource(toJson(toData(plain))))));
          if (!followed.sharedBy.length) expect(meaningOf(graphOf(followed.source))).toEqual(meaningOf(graphOf(held)));
          checkText(source, followed.source, step);
          // To keep its old value, an heir may have to lose the line with its `<<`.
          checkText(source, held, { ...step, removes: step.removes || followed.source.text !== held.text });
          source = followed.sharedBy.length ? held : followed.source;
        }
        if (written.extension === 'json') JSON.parse(source.text);
        const meant = drawing(join(folder, 'plain.json'), toJson(toData(plain)), plain);
        expect(drawing(join(folder, `edited.${written.extension}`), source.text, plain)).toEqual(meant);
      } catch (thrown) {
        throw new Error(`${String(thrown)}\n${story}\nfrom\n${source.text}`, { cause: thrown });
      }
    }
  },
);
