// The very text that each edit gives.
import { expect, test } from 'vitest';
import { contextOf, kindNamed, must } from '../testing/library';
import { excerptOf } from '../yaml/excerpts';
import { rewrite } from '../yaml/rewrite';
import { readSource } from '../yaml/source';
import { get, text } from '../yaml/values';
import * as edits from './edits';
import { readGraph, type Context, type Graph } from './graph';
import { renameNode, renameVariable, unwirePins } from './references';
import { valueOfTyped } from './typing';

const HEAD = 'graphs:\n  G:\n    nodes:\n';
const indented = (nodes: string) => nodes.replace(/^(?=.)/gm, '      ') + '\n';

function editFile(before: string, make: (graph: Graph, context: Context) => edits.Edit, holdsAliases = false) {
  const source = readSource(before);
  const context = contextOf(source.root);
  return rewrite(source, make(readGraph(context, 'G', get(source.root, 'graphs', 'G')), context)(source.root), {
    holdsAliases,
    unsharedKey: 'then',
  });
}

function editNodes(nodes: string, make: (graph: Graph) => edits.Edit, holdsAliases = false): string {
  const { source } = editFile(HEAD + indented(nodes), (graph) => edits.at(['graphs', 'G'], make(graph)), holdsAliases);
  return source.text.slice(HEAD.length).replace(/^ {6}/gm, '').trimEnd();
}

const wire = (from: string, output: string, to: string, input: string) => (graph: Graph) =>
  edits.connect(must(graph.findNode(from)), output, must(graph.findNode(to)), input);
const REST = '\nb: gate\nc: level_loaded';

test.each([
  ['a: {kind: delay}', 'finished', 'b', 'in', 'a: {kind: delay, then: b}'],
  ['a: start # go', 'out', 'b', 'close', 'a: {kind: start, then: b.close} # go'],
  ['a: start', 'out', 'c', 'enable', 'a: {kind: start, then: c.enable}'],
  ['a: {kind: compare}', 'less', 'b', 'in', 'a: {kind: compare, then: {less: b}}'],
  ['a: {kind: switch, outputs: [x, y]}', 'x', 'b', 'in', 'a: {kind: switch, outputs: [x, y], then: {x: b}}'],
  ["a: { kind: delay, then: 'b' }", 'finished', 'b', 'open', "a: { kind: delay, then: ['b', b.open] }"],
  [
    'a: {kind: delay, then: {to: b, delay: 1}}',
    'aborted',
    'b',
    'in',
    'a: {kind: delay, then: {finished: {to: b, delay: 1}, aborted: b}}',
  ],
  [
    'a:\n  kind: delay\n  then:\n  - b # one',
    'finished',
    'b',
    'open',
    'a:\n  kind: delay\n  then:\n  - b # one\n  - b.open',
  ],
  [
    'a:\n  kind: delay\n  then:\n    - b # one',
    'aborted',
    'b',
    'in',
    'a:\n  kind: delay\n  then:\n    finished:\n      - b # one\n    aborted: b',
  ],
  ['a:\n  kind: delay\n  then: # later', 'finished', 'b', 'in', 'a:\n  kind: delay\n  then: b # later'],
  ['a: {kind: delay, then}', 'finished', 'b', 'in', 'a: {kind: delay, then: b}'],
  ['a: {kind: delay, then: [to: b]}', 'finished', 'b', 'open', 'a: {kind: delay, then: [to: b, b.open]}'],
  ['a: {kind: delay}# Tight.', 'finished', 'b', 'in', 'a: {kind: delay, then: b}# Tight.'],
  ['a: {kind: delay, # Why.\nthen: [b]}', 'finished', 'b', 'open', 'a: {kind: delay, # Why.\nthen: [b, b.open]}'],
  ['? a\n: kind: delay', 'finished', 'b', 'in', '? a\n: kind: delay\n  then: b'],
])('a wire is added to %j in the shortest form', (before, output, to, input, after) => {
  expect(editNodes(before + REST, wire('a', output, to, input))).toBe(after + REST);
});

test('a delay makes a wire a map, and taking it off makes it a name again', () => {
  const delayed = editNodes('a: {kind: start, then: [b, b.open]}' + REST, (graph) =>
    edits.setDelay(graph.wires[1], '0.5'),
  );
  expect(delayed).toBe('a: {kind: start, then: [b, {to: b.open, delay: 0.5}]}' + REST);
  expect(editNodes(delayed, (graph) => edits.setDelay(graph.wires[1], ''))).toBe(
    'a: {kind: start, then: [b, b.open]}' + REST,
  );
});

test('wires change places with their comments', () => {
  expect(
    editNodes('a:\n  kind: start\n  then:\n    - b # one\n    - b.open # two' + REST, (graph) =>
      edits.moveWire(graph.wires[0], 1),
    ),
  ).toBe('a:\n  kind: start\n  then:\n    - b.open # two\n    - b # one' + REST);
});

test('an option goes before the wires, and is quoted only if it must be', () => {
  const set = (nodes: string, value: string) => editNodes(nodes, () => edits.setOption('a', 'seconds', text(value)));
  expect(set('a: {kind: delay, then: a}', 'min(1, 2)')).toBe('a: {kind: delay, seconds: "min(1, 2)", then: a}');
  expect(set('a:\n  kind: delay\n  # Round again.\n  then: a', 'min(1, 2)')).toBe(
    'a:\n  kind: delay\n  seconds: min(1, 2)\n  # Round again.\n  then: a',
  );
  expect(set("a: {kind: delay, seconds: '$x'}", '$y')).toBe("a: {kind: delay, seconds: '$y'}");
});

test('a new node is written as most of its neighbours are', () => {
  const add = () => edits.addNode('new', kindNamed('switch'));
  expect(editNodes('a: {kind: start}', add)).toBe('a: {kind: start}\nnew: {kind: switch, outputs: 2}');
  expect(editNodes('a:\n  kind: start\n  # Of a.', add)).toBe(
    'a:\n  kind: start\n  # Of a.\nnew:\n  kind: switch\n  outputs: 2',
  );
});

test('an edit of an alias leaves its anchor alone, and an edit of an anchor says that it is shared', () => {
  const nodes = 'a: &wait {kind: delay, seconds: 1, then: a}\nb: *wait\nc: {<<: *wait}';
  expect(editNodes(nodes, () => edits.setOption('b', 'seconds', text('2')))).toBe(
    nodes.replace('b: *wait', 'b: {<<: *wait, seconds: 2}'),
  );
  expect(editNodes(nodes, (graph) => edits.disconnect([graph.wires[2]]))).toBe(
    nodes.replace('{<<: *wait}', '{<<: *wait, then: []}'),
  );
  const shared = editFile(HEAD + indented(nodes), () =>
    edits.at(['graphs', 'G'], edits.setOption('a', 'seconds', text('2'))),
  );
  expect([shared.source.text, shared.sharedBy]).toEqual([
    HEAD + indented(nodes.replace('seconds: 1', 'seconds: 2')),
    ['wait'],
  ]);
});

test('a wire from an anchored node is that node’s alone, and no other line changes', () => {
  const heirs = '\nd: *wait\ne: {<<: *wait}' + REST;
  const wired = (nodes: string) => editNodes(nodes + heirs, wire('a', 'finished', 'b', 'in'));
  expect(wired('a: &wait {kind: delay} # Shared.')).toBe('a: {<<: &wait {kind: delay}, then: b} # Shared.' + heirs);
  expect(wired('a: &wait\n  kind: delay # Shared.')).toBe(
    'a:\n  <<: &wait\n    kind: delay # Shared.\n  then: b' + heirs,
  );
  expect(editNodes('a: &wait {kind: delay, then: b}' + heirs, (graph) => edits.disconnect([graph.wires[0]]))).toBe(
    'a: {<<: &wait {kind: delay, then: b}, then: []}' + heirs,
  );
});

test('the first alias of a deleted anchor takes its place', () => {
  expect(
    editNodes('a: &wait {kind: delay, seconds: 1}\nb: *wait\nc: {<<: *wait}', () => edits.deleteNodes(['a']), true),
  ).toBe('b: &wait {kind: delay, seconds: 1}\nc: {<<: *wait}');
});

test('copies keep the wires and events among themselves', () => {
  const nodes = 'a: {kind: attach, event: b, then: [c, b.enable]}\nb: death\nc: exit';
  const names = new Map([
    ['a', 'a_2'],
    ['b', 'b_2'],
  ]);
  expect(editNodes(nodes, (graph) => edits.addCopies(graph.nodes.slice(0, 2).map((node) => ({ node })), names))).toBe(
    nodes + '\na_2: {kind: attach, event: b_2, then: b_2.enable}\nb_2: death',
  );
});

test('renaming an entry or an exit renames the pin of each node that holds the graph', () => {
  const file = (entry: string, exit: string) =>
    `graphs:\n  G:\n    nodes: {${entry}: {kind: entry, then: ${exit}}, ${exit}: exit}\n  Top:\n    nodes:\n` +
    `      s: {kind: subgraph, graph: g, then: {${exit}: [s.${entry}, t.in]}}\n      t: {kind: gate, then: {out: s}}\n`;
  const renamed = (from: string, to: string) =>
    editFile(
      file('in', 'out'),
      (graph, context) => renameNode(context, 'G', must(graph.findNode(from)), to, true),
      true,
    ).source.text;
  expect([renamed('in', '시작'), renamed('out', 'done')]).toEqual([file('시작', 'out'), file('in', 'done')]);
});

test('deleting an entry or an exit drops the wires of its pin, even those that do not name it', () => {
  const file = (wires: string) =>
    `graphs:\n  G: {nodes: {a: entry, b: entry, x: exit, y: exit}}\n  Top:\n    nodes:\n      s: {kind: subgraph, graph: G${wires}}\n`;
  const without = (wires: string, pin: string) =>
    editFile(file(wires), (graph, context) => unwirePins(context, graph, [pin]), true).source.text;
  expect(without(', then: [s, s.a, s.b]', 'a')).toBe(file(', then: s.b'));
  expect(without(', then: s', 'x')).toBe(file(''));
  expect(without(', then: s', 'y')).toBe(file(', then: s'));
  expect(without(', then: {x: s, y: s}', 'y')).toBe(file(', then: {x: s}'));
});

test('renaming a variable follows it into formulas, logs, sub-graphs and their holders, and nowhere else', () => {
  const file = (name: string, inFormula: string) => `graphs:
  G:
    variables: {${name}: {type: int, external: true}, nn: int}
    nodes:
      a:
        kind: delay
        seconds: 1 + ${inFormula} * $nn
      b: {kind: log, text: "{${name}} {{n} {nn} $n"}
      c: {kind: subgraph, graph: Borrows}
      d: {kind: subgraph, graph: Owns, with: {n: $${name}}}
  Borrows: {nodes: {a: {kind: math, a: 1, into: $${name}}}}
  Owns: {variables: {n: {type: int, external: true}}, nodes: {a: {kind: math, a: $n}}}
  Top: {nodes: {g: {kind: subgraph, graph: G, with: {${name}: $n}}}}
`;
  const renamed = (to: string) =>
    editFile(file('n', '$N'), (_, context) => renameVariable(context, 'G', 'n', to, true), true).source.text;
  expect([renamed('kills'), renamed('wave size')]).toEqual([
    file('kills', '$kills'),
    file('wave size', '"$wave size"'),
  ]);
});

test.each([
  ['', 'graphs:\n  G:\n    nodes:\n      start: {kind: start}\n'],
  ['# Soon.', '# Soon.\ngraphs:\n  G:\n    nodes:\n      start: {kind: start}\n'],
  ['graphs: {} # Soon.\n', 'graphs: # Soon.\n  G:\n    nodes:\n      start: {kind: start}\n'],
  [
    'teams:\n    red: {}\nscenario: {}\n',
    'teams:\n    red: {}\ngraphs:\n    G:\n        nodes:\n            start: {kind: start}\nscenario: {}\n',
  ],
  [
    '{\n  "tags": ["A"]\n}\n',
    '{\n  "tags": ["A"],\n  "graphs": {\n    "G": {\n      "nodes": {\n        "start": {"kind": "start"}\n      }\n    }\n  }\n}\n',
  ],
])('a first graph is added to %j', (before, after) => {
  expect(
    editFile(before, () => edits.addDefinition('graphs', 'G', edits.newGraph(kindNamed('start')))).source.text,
  ).toBe(after);
});

test('an edit that would change something else is refused', () => {
  expect(() => editNodes('a:\n  kind: log\n  text: |+\n    kept\n\nb: exit', wire('a', 'out', 'b', 'in'))).toThrow(
    /without changing something else/,
  );
  expect(() => editNodes('a: {kind: start', () => edits.addNode('b', kindNamed('exit')))).toThrow(/mistake/);
  expect(() => editFile('[{"Name": "Row"}]', () => edits.addDefinition('graphs', 'G', text('')))).toThrow(/table/);
});

test('aliases that multiply are refused quickly', () => {
  const lists = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`);
  expect(readSource(['a0: &a0 x', ...lists].join('\n')).error?.message).toMatch(/multiply/);
});

test('a name that would change what a wire means is refused', () => {
  for (const name of ['', 'a.b', 'a/b', '$a', 'DOOR', '가'.repeat(34)])
    expect(() => edits.checkName(name, ['door'])).toThrow();
  expect(() => edits.checkName('DOOR', ['door'], 'door')).not.toThrow();
});

test.each([
  ['actors', 'A, B', '[A, B]'],
  ['actors', 'nearest(A, B)', '"nearest(A, B)"'],
  ['string', '[a, b]', '"[a, b]"'],
  ['condition', '!Stunned', '"!Stunned"'],
  ['condition', '{any: [A, B]}', '{any: [A, B]}'],
  ['definition', "Hunter's Mark", '"Hunter\'s Mark"'],
])('what is typed for %s as %s is written as %s', (type, typed, written) => {
  expect(editNodes('a: {kind: x}', () => edits.setOption('a', 'k', valueOfTyped({ type, isList: false }, typed)))).toBe(
    `a: {kind: x, k: ${written}}`,
  );
});

const FUSE = '# The fuse\n# burns.\nfuse:\n  kind: delay   # latent\n  # By Ann.\n  seconds: 2\n  # Was 3.';

test('a node is deleted with its own comments, and no others', () => {
  const remove = () => edits.deleteNodes(['fuse']);
  expect(editNodes(`a: start # go\n# Traps\n\n${FUSE}\n# Last.\nb: gate\n# More?`, remove, true)).toBe('a: start # go\n# Traps\n\n# Last.\nb: gate\n# More?');
  expect(editNodes('{\n  # One.\n  fuse: delay, # 1\n  # Two.\n  b: gate\n}', remove, true)).toBe('{\n  # Two.\n  b: gate\n}');
});

test.each([
  [FUSE, FUSE.replace('fuse:', 'copy:')],
  ['fuse: {kind: delay, then: [fuse, b]}  # again', 'copy: {kind: delay, then: copy}  # again'],
  ['fuse:\n  kind: delay # latent\n  # On.\n  then: b # next', 'copy:\n  kind: delay # latent'],
  ['fuse:\n  kind: log\n  text: |\n    one\n\n    # two', 'copy:\n  kind: log\n  text: |\n    one\n\n    # two'],
  ['fuse: &f\n  kind: delay\n  seconds: &s 2 # short', 'copy:\n  kind: delay\n  seconds: 2 # short'],
  ['a: &a {kind: delay, seconds: &s 2}\n# Too.\nfuse:\n  <<: *a\n  seconds: *s # same', '# Too.\ncopy:\n  <<: {kind: delay, seconds: 2}\n  seconds: 2 # same'],
])('a copy has the comments and the style of %j', (nodes, copied) => {
  const source = readSource(HEAD + indented(nodes + REST));
  const node = must(readGraph(contextOf(source.root), 'G', get(source.root, 'graphs', 'G')).findNode('fuse'));
  const paste = () => edits.addCopies([{ node, excerpt: excerptOf(source, node.entry) }], new Map([['fuse', 'copy']]));
  expect(editNodes(nodes + REST, paste)).toBe(`${nodes}${REST}\n${copied}`);
  const empty = editFile('graphs:\r\n  G:\r\n    nodes: {}\r\n', () => edits.at(['graphs', 'G'], paste()));
  expect(empty.source.text).toBe((HEAD + indented(copied)).replaceAll('\n', '\r\n'));
});
