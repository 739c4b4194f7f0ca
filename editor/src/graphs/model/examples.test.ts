// The model against the library: every graph in examples/, and every kind of node.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { catalogue, contextOf, gaskit, kindNamed, must, problemsOf, ROOT, scratchFolder } from '../testing/library';
import { rewrite } from '../yaml/rewrite';
import { readSource, type Source } from '../yaml/source';
import { entriesOf, get, text } from '../yaml/values';
import { isCondition, isEvent, searchKinds } from './catalogue';
import * as edits from './edits';
import { readGraph } from './graph';
import { lightsOf, nodesWithBreakpoints, pointsOf, usesOf } from './lighting';
import { renameNode, renameVariable } from './references';

const EXAMPLES = join(ROOT, 'examples');
const read = (path: string) => readSource(readFileSync(join(EXAMPLES, path), 'utf8'));
const FILES = readdirSync(EXAMPLES, { recursive: true, encoding: 'utf8' }).filter((path) =>
  /\.(yaml|json)$/.test(path),
);
const WITH_GRAPHS = FILES.filter((path) => get(read(path).root, 'graphs'));

function open(path: string) {
  const neighbours = FILES.filter((other) => dirname(other) === dirname(path) && other !== path).map(
    (other) => read(other).root,
  );
  const contextIn = (source: Source) => contextOf(source.root, ...neighbours);
  const graphIn = (source: Source, name: string) =>
    readGraph(contextIn(source), name, get(source.root, 'graphs', name));
  const source = read(path);
  return { source, contextIn, graphIn, names: entriesOf(get(source.root, 'graphs')).map(({ key }) => key) };
}

const apply = (source: Source, edit: edits.Edit) => rewrite(source, edit(source.root), { unsharedKey: 'then' }).source;

function changedLines(a: Source, b: Source): string[] {
  const lines = b.text.split('\n');
  return a.text.split('\n').filter((line, i) => line !== lines[i]);
}

test('every example can be read, and several have graphs', () => {
  expect(FILES.filter((path) => read(path).error)).toEqual([]);
  expect(WITH_GRAPHS.length).toBeGreaterThan(5);
});

test.each(WITH_GRAPHS)(
  'in %s every wire has both its pins, and each edit and its opposite give the same bytes back',
  async (path) => {
    const { source, graphIn, names } = open(path);
    for (const name of names) {
      await setImmediate();
      const graph = graphIn(source, name);
      const inGraph = (edit: edits.Edit) => edits.at(['graphs', name], edit);
      expect(graph.wires.filter((wire) => wire.isLoose)).toEqual([]);
      expect(graph.nodes.flatMap((node) => [...node.inputs, ...node.outputs]).filter((pin) => pin.isUnknown)).toEqual(
        [],
      );

      const added = apply(source, inGraph(edits.addNode('추가', kindNamed('gate'))));
      const wider = graphIn(added, name);
      for (const node of wider.nodes.filter((each) => each.outputs.length)) {
        const wired = apply(
          added,
          inGraph(edits.connect(node, node.outputs[0].name, must(wider.findNode('추가')), 'close')),
        );
        expect(graphIn(wired, name).wires).toHaveLength(graph.wires.length + 1);
        // A node that was just its kind stays a map, and one with an anchor stays outside that.
        if (node.entry.value.type === 'text' || node.entry.pair?.value?.anchor)
          expect(changedLines(wired, added)).toHaveLength(1);
        else expect(apply(wired, inGraph(edits.deleteNodes(['추가']))).text).toBe(source.text);
      }
      for (const wire of graph.wires.filter((each) => !each.delay)) {
        const delayed = apply(source, inGraph(edits.setDelay(wire, '0.25')));
        expect(changedLines(delayed, source)).toHaveLength(1);
        expect(apply(delayed, inGraph(edits.setDelay(wire, ''))).text).toBe(source.text);
      }
    }
  },
  600_000,
);

test.each(WITH_GRAPHS)(
  '%s is the same graph to the library after every node and variable is renamed',
  async (path) => {
    const folder = scratchFolder();
    cpSync(join(EXAMPLES, dirname(path)), join(folder, dirname(path)), { recursive: true });
    const { source, contextIn, graphIn, names } = open(path);
    let renamed = source;
    for (const name of names) {
      await setImmediate();
      const graph = graphIn(source, name);
      // A sub-graph's pins may be named in another file, which this test does not edit.
      for (const node of graph.nodes.filter(
        ({ kindName }) => !/^(entry|exit)$/.test(kindName) || path.includes('crypt'),
      ))
        renamed = apply(renamed, renameNode(contextIn(renamed), name, node, `${node.name}새`, true));
      for (const variable of graph.variables)
        renamed = apply(renamed, renameVariable(contextIn(renamed), name, variable.name, `${variable.name}새`, true));
    }
    writeFileSync(join(folder, path), renamed.text);
    const plain = (written: string) => written.replace(/새/g, '').replace(/^\S*\/(\w+\.yaml:\d+):\d+/gm, '$1');
    expect(renamed.text).toContain('새');
    expect(plain(renamed.text)).toBe(source.text);
    // A scenario may name a variable, so only what is said of graphs counts.
    const aboutGraphs = (top: string) =>
      plain(problemsOf('check', join(top, dirname(path)), '--allow-native'))
        .split('\n')
        .filter((line) => line.includes("graph '"));
    expect(aboutGraphs(folder)).toEqual(aboutGraphs(EXAMPLES));
  },
  600_000,
);

test('the pins of every kind are those that the library links, and it takes each wire in the form that is written', () => {
  const NEEDS: Record<string, string> = {
    subgraph: 'graph: Inner',
    timeline: 'timeline: T',
    switch: 'outputs: [x, y]',
    sequence: 'outputs: 3',
    wait_for_all: 'inputs: [x, y]',
  };
  const nodes = catalogue.kinds.map((kind, i) => `      n${i}: {kind: ${kind.name}, ${NEEDS[kind.name] ?? ''}}`);
  let source =
    readSource(`timelines: {T: {tracks: {e: {kind: event, keys: {1: Bang, 2: [Crash, bang], 3: {value: Wallop}}}}}}
graphs:
  Inner: {nodes: {one: entry, two: entry, done: exit}}
  G:
    nodes:
      hub: gate
${nodes.join('\n')}
`);
  const graph = readGraph(contextOf(source.root), 'G', get(source.root, 'graphs', 'G'));
  const [hub, ...rest] = graph.nodes;
  const wires = rest.flatMap((node) => [
    ...node.inputs.map((pin) => edits.connect(hub, 'out', node, pin.name)),
    ...node.outputs.map((pin) => edits.connect(node, pin.name, hub, 'in')),
  ]);
  source = apply(source, edits.at(['graphs', 'G'], edits.inOrder(...wires)));
  const pinsOf = (kind: string) =>
    [must(rest.find((node) => node.kindName === kind))].flatMap(({ inputs, outputs }) =>
      [inputs, outputs].map((pins) => pins.map((pin) => pin.name).join()),
    );
  expect([pinsOf('subgraph'), pinsOf('wait_for_all'), pinsOf('timeline')[1]]).toEqual([
    ['one,two', 'done'],
    ['x,y,reset', 'out'],
    'completed,reversed,Bang,Crash,Wallop',
  ]);

  // The command prints only so many problems, so the nodes are checked a few at a time.
  const path = join(scratchFolder(), 'kinds.yaml');
  for (let first = 0; first < rest.length; first += 25) {
    const others = rest.filter((_, i) => i < first || i >= first + 25).map((node) => node.name);
    const strayed = apply(
      source,
      edits.at(
        ['graphs', 'G'],
        edits.inOrder(edits.deleteNodes(others), edits.setOption('hub', 'nonsense', text('1'))),
      ),
    );
    writeFileSync(path, strayed.text);
    const problems = problemsOf('check', path);
    expect(problems).toContain("has no option 'nonsense'");
    expect(problems.split('\n').filter((line) => /\.then/.test(line))).toEqual([]);
  }
  expect([
    isEvent(kindNamed('touch')),
    isCondition(kindNamed('counter')),
    kindNamed('damage').category,
    kindNamed('wait').category,
  ]).toEqual([true, true, 'Actions', 'Waits']);
  expect(catalogue.kinds.filter((kind) => kind.isGames || kind.category === 'Your game')).toEqual([]);
});

test('the palette puts a name first, and then finds pins, options and help', () => {
  const found = (query: string) =>
    searchKinds(
      catalogue.kinds.map((kind) => ({ name: kind.name, kind })),
      query,
    ).map(({ name }) => name);
  expect([found('wait')[0], found('for each')[0], found('untouched')]).toEqual(['wait', 'for_each', ['touch']]);
  expect(found('hit lands')).toContain('damage');
});

test('the signals of a real run light the wires of a graph, and of each copy of its sub-graph', () => {
  const { source, contextIn, graphIn, names } = open('level/crypt.yaml');
  const traced = gaskit('run', join(EXAMPLES, 'level/crypt.yaml')).matchAll(/(\S+)\.(\S+) -> (\S+)\.(\w+)/g);
  const signals = [...traced].map(([, from, output, to, input]) => ({ from, output, to, input }));
  const activity = {
    caption: '',
    graphs: [
      {
        graph: 'Crypt',
        signals,
        active: [{ node: 'first/dies', note: 'attached' }],
        variables: { 'first/size': '2', 'second/size': '3' },
      },
    ],
  };
  const [crypt, wave] = [graphIn(source, 'Crypt'), graphIn(source, 'Wave')];
  const copies = usesOf(contextIn(source), 'Wave', names);
  expect(copies.map(({ graph, prefix }) => `${graph} ${prefix}`)).toEqual(['Wave ', 'Crypt first/', 'Crypt second/']);

  const top = lightsOf(crypt, usesOf(contextIn(source), 'Crypt', names), activity);
  const inner = lightsOf(wave, [copies[1]], activity);
  expect([...top.wires.keys()]).toEqual(crypt.wires.map(({ id }) => id));
  expect([...inner.wires.keys()]).toEqual(wave.wires.map(({ id }) => id));
  expect([[...top.active], [...inner.active], inner.variables.get('size')]).toEqual([
    [['first', '']],
    [['dies', 'attached']],
    '2',
  ]);
  expect(lightsOf(wave, [copies[2]], activity).active.size).toBe(0);

  expect(pointsOf(wave, copies, 'kills').map(({ node }) => node)).toEqual(['kills', 'first/kills', 'second/kills']);
  expect(pointsOf(crypt, [{ graph: 'Crypt', prefix: '' }], 'first')).toEqual([{ graph: 'Crypt', node: 'first/begin' }]);
  expect([
    ...nodesWithBreakpoints(
      wave,
      [copies[1]],
      [
        { graph: 'crypt', node: 'First/kills' },
        { graph: 'Crypt', node: 'second/spawn' },
      ],
    ),
  ]).toEqual(['kills']);
});
