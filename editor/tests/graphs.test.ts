import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { BUILD, openEditor, ROOT, type Editor, type EditorOptions } from './harness';

const WIDE = { width: 1700, height: 950 };
const DOOR = `# A door.
effects:
  Burn: {duration: 1}
graphs:
  Door:
    nodes:
      go: {kind: start, then: wait} # First.
      wait: {kind: delay, seconds: 2}
      # The way in.
      gate:
        kind: gate
`;

const card = (page: Page, name: string) =>
  page.locator('[data-node]').filter({ has: page.locator('b').getByText(name, { exact: true }) });
const pin = (page: Page, name: string, side: 'source' | 'target', which: string) =>
  card(page, name).locator(`.graph-pin-${side}[data-pin="${which}"] .react-flow__handle`);
const details = (page: Page) => page.getByRole('complementary', { name: 'Details' });
const field = (page: Page, label: string) => details(page).getByLabel(label, { exact: true });
const canvas = (page: Page) => page.locator('.graph-canvas');

async function openGraph(text: string, options: EditorOptions = {}): Promise<Editor> {
  const editor = await openEditor({
    files: { 'a.yaml': text },
    open: 'a.yaml',
    panel: 'graph',
    viewport: WIDE,
    ...options,
  });
  await editor.page.locator('[data-node]').first().waitFor();
  return editor;
}

async function centreOf(target: Locator) {
  const { x, y, width, height } = (await target.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page: Page, from: Locator, to: Locator | { x: number; y: number }) {
  const [start, end] = [await centreOf(from), 'x' in to ? to : await centreOf(to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}

async function pick(page: Page, words: string) {
  await page.getByRole('dialog').getByRole('combobox').waitFor();
  await page.keyboard.type(words);
  await page.keyboard.press('Enter');
}

const keysOfPanel = async (page: Page) => (await page.locator('#tab-graph').getAttribute('title'))!;
const hasFocus = (target: Locator) =>
  expect.poll(() => target.evaluate((element) => element === document.activeElement)).toBe(true);

test('a pointer wires, unwires, adds and moves, and each edit is one step to undo', async () => {
  const editor = await openGraph(DOOR);
  const { page } = editor;
  await drag(page, pin(page, 'wait', 'source', 'aborted'), pin(page, 'gate', 'target', 'close'));
  const wired = DOOR.replace('seconds: 2}', 'seconds: 2, then: {aborted: gate.close}}');
  await expect.poll(editor.text).toBe(wired);

  // A wire that is let go on a node's body asks for the pin, and one let go on nothing asks for a node.
  await drag(page, pin(page, 'gate', 'source', 'out'), card(page, 'wait').locator('b'));
  await pick(page, 'pause');
  await expect.poll(editor.text).toBe(wired + '        then: wait.pause\n');
  await pin(page, 'wait', 'target', 'pause').click({ modifiers: ['Alt'] });
  await expect.poll(editor.text).toBe(wired);
  const box = (await canvas(page).boundingBox())!;
  const spot = { x: box.x + 200, y: box.y + box.height - 150 };
  await drag(page, pin(page, 'go', 'source', 'out'), spot);
  await pick(page, 'apply');
  await hasFocus(field(page, 'effect *'));
  expect(
    await details(page)
      .locator('[data-option=effect] datalist option')
      .evaluateAll((all) => all.map((each) => each.getAttribute('value'))),
  ).toEqual(['Burn']);
  await card(page, 'apply').getByText('apply needs the option effect').waitFor();
  await editor.screenshot('graph-error');
  await page.keyboard.type('Burn\n');
  await expect
    .poll(editor.text)
    .toBe(wired.replace('then: wait}', 'then: [wait, apply]}') + '      apply: {kind: apply, effect: Burn}\n');
  await page.locator('.graph-card-problem').filter({ hasText: 'needs the option' }).waitFor({ state: 'detached' });
  expect(Math.abs((await card(page, 'apply').boundingBox())!.x - spot.x)).toBeLessThan(3);

  // Moving a node changes no text, and the browser remembers it.
  const before = await editor.text();
  const gapOf = async () =>
    Math.round(
      ((await centreOf(card(page, 'go'))).y - (await centreOf(card(page, 'wait'))).y) /
        (await card(page, 'go').boundingBox())!.height,
    );
  await drag(page, card(page, 'go').locator('b'), { x: box.x + 100, y: box.y + 60 });
  const gap = await gapOf();
  expect([await editor.text(), gap < -2]).toEqual([before, true]);
  for (let steps = 0; steps < 5; steps++) await page.keyboard.press('Control+z');
  await expect.poll(editor.text).toBe(DOOR);
  await page.reload();
  await expect.poll(gapOf).toBe(gap);
  await page.getByRole('button', { name: 'Tidy' }).click();
  await expect.poll(async () => Math.abs(await gapOf())).toBe(0);
});

test('a wire takes a delay, and keeps it when its end is moved', async () => {
  const editor = await openGraph(DOOR);
  const { page } = editor;
  const wire = await centreOf(page.locator('.graph-wire'));
  await page.mouse.click(wire.x, wire.y);
  await details(page).getByLabel('Delay to').fill('0.5');
  await page.keyboard.press('Enter');
  await page.locator('.graph-wire').getByText('0.5 s').waitFor();
  const end = await centreOf(page.locator('.react-flow__edgeupdater'));
  await page.mouse.move(end.x - 6, end.y);
  await page.mouse.down();
  const open = await centreOf(pin(page, 'gate', 'target', 'open'));
  await page.mouse.move(open.x, open.y, { steps: 4 });
  await page.mouse.up();
  await expect.poll(editor.text).toBe(DOOR.replace('then: wait}', 'then: {to: gate.open, delay: 0.5}}'));
  await page.keyboard.press('Delete');
  await expect.poll(editor.text).toBe(DOOR.replace(', then: wait}', '}'));
});

test('nodes are chosen with a box, and cut from one graph into another with their wires', async () => {
  const editor = await openGraph(DOOR + '  Other:\n    nodes:\n      go: exit\n');
  const { page } = editor;
  const [first, last] = [(await card(page, 'go').boundingBox())!, (await card(page, 'wait').boundingBox())!];
  await canvas(page).focus();
  await page.keyboard.down('Shift');
  await page.mouse.move(first.x - 20, last.y - 20);
  await page.mouse.down();
  await page.mouse.move(last.x + last.width + 20, last.y + last.height + 10, { steps: 4 });
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await details(page).getByText('2 nodes').waitFor();
  await editor.screenshot('graph-several');
  await page.keyboard.press('Control+x');
  await page.getByRole('combobox', { name: 'Graph' }).selectOption({ label: 'Other' });
  await canvas(page).press('Control+v');
  const pasted = '      go: exit\n      go_2: {kind: start, then: wait} # First.\n      wait: {kind: delay, seconds: 2}\n';
  await expect.poll(editor.text).toBe(DOOR.replace(/^ +(go|wait):.*\n/gm, '') + '  Other:\n    nodes:\n' + pasted);
});

test('a whole graph is made by keyboard alone, and the library plays it', async () => {
  const script = 'scenario: {script: [{start_level: 문}, {advance: 2}]}\n';
  const editor = await openEditor({ files: { 'a.yaml': script }, open: 'a.yaml', panel: 'graph' });
  const { page } = editor;
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole('button', { name: 'New graph' }).waitFor();
  await press(await keysOfPanel(page));
  await hasFocus(page.locator('#panel-graph'));
  await press('Tab', 'Enter');
  await page.keyboard.type('문\n');
  await hasFocus(canvas(page));

  await press('Escape', 'Enter');
  await hasFocus(page.getByRole('button', { name: '+ variable' }));
  await press('Enter');
  await hasFocus(field(page, 'Name of the variable'));
  await page.keyboard.type('gold');
  await press('Tab', 'Tab', 'Tab', '8', 'Enter', 'Control+z', '7', 'Enter');
  await press('Escape', 'ArrowRight', 'w');
  await pick(page, 'new');
  await pick(page, 'delay');
  await hasFocus(field(page, 'seconds *'));
  await page.keyboard.type('min(1, $gold)\n');
  await press('Escape', 'a');
  await pick(page, 'log');
  await hasFocus(field(page, 'text *'));
  await page.keyboard.type('Rich: {gold}\n');
  await press('Escape', 'F2');
  await hasFocus(field(page, 'Name of the node'));
  await page.keyboard.type('say\n');
  await hasFocus(canvas(page));
  await press('/');
  await pick(page, 'delay');
  await press('w');
  await pick(page, 'finished');
  await pick(page, 'say');
  await expect.poll(editor.text).toBe(`graphs:
  문:
    variables:
      gold: {type: float, value: 7}
    nodes:
      start: {kind: start, then: delay}
      delay: {kind: delay, seconds: "min(1, $gold)", then: say}
      say: {kind: log, text: "Rich: {gold}"}
${script}`);
  await press('ArrowRight');
  await expect.poll(() => page.locator('.graph-spoken').textContent()).toBe('say, log');
  await editor.save();
  expect(execFileSync(join(BUILD, 'gaskit'), ['run', join(editor.folder, 'a.yaml')], { encoding: 'utf8' })).toMatch(
    /1\.000.*Rich: 7/,
  );
});

test('each sort of option has its control, and a file keeps its CRLF', async () => {
  const file = (nodes: string) => `graphs:\n  G:\n    nodes:\n${nodes}`.replaceAll('\n', '\r\n');
  const editor = await openGraph(file('      pick:\n        kind: switch\n        outputs: 2\n      jump: teleport\n'));
  const { page } = editor;
  await card(page, 'pick').locator('b').click();
  await field(page, 'mode').selectOption('random');
  await field(page, 'loop').uncheck();
  await field(page, 'outputs *').fill('left, right');
  await details(page).getByText('Its outputs. A count numbers them from 1.').waitFor();
  await details(page).getByRole('button', { name: 'Type a formula or a variable for repeats' }).click();
  await field(page, 'repeats').fill('$value > 1');
  await card(page, 'jump').locator('b').click();
  await pin(page, 'pick', 'source', 'right').waitFor();
  await field(page, 'at y').fill('2.5');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+d');
  await field(page, 'Clear at').click();
  await editor.save();
  expect(editor.read('a.yaml')).toBe(
    file(
      '      pick:\n        kind: switch\n        outputs: [left, right]\n        mode: random\n        loop: false\n        repeats: $value > 1\n      jump: {kind: teleport, at: [0, 3.5, 0]}\n      jump_2: {kind: teleport}\n',
    ),
  );
});

test('a sub-graph in another file is opened, and renaming its exit renames the pin of its holder', async () => {
  const top = (exit: string) =>
    `include: [parts.json, rates.csv]\ngraphs:\n  Top:\n    nodes:\n      part: {kind: subgraph, graph: Part, then: {${exit}: part}}\n`;
  const parts = (exit: string) =>
    `{"graphs": {"Part": {"variables": {"size": {"type": "int", "external": true}}, "nodes": {"in": {"kind": "entry", "then": "${exit}"}, "${exit}": "exit"}}}}\n`;
  const editor = await openGraph('', {
    files: { 'a.yaml': top('done'), 'parts.json': parts('done'), 'rates.csv': '"Stat",Value\nRate,2\n' },
  });
  const { page } = editor;
  await card(page, 'part').locator('b').dblclick();
  await card(page, 'done').locator('b').click();
  await field(page, 'Name of the node').fill('a.b');
  await page.keyboard.press('Enter');
  await page.getByText('A name holds no dot').waitFor();
  await field(page, 'Name of the node').fill('over');
  await page.keyboard.press('Enter');
  await hasFocus(canvas(page));
  await page.keyboard.press('u');
  await pin(page, 'part', 'source', 'over').waitFor();
  await field(page, 'size').fill('3');
  await editor.save();
  expect([editor.read('a.yaml'), editor.read('parts.json')]).toEqual([
    top('over').replace('then', 'with: {size: 3}, then'),
    parts('over'),
  ]);
});

test('the graph follows the text, and stays while the text has a mistake', async () => {
  const editor = await openGraph(DOOR + '  Other:\n    nodes: {lone: {kind: start, then: nowhere}}\n');
  const { page } = editor;
  await page.locator('.cm-line').filter({ hasText: 'lone' }).getByText('lone').click();
  await details(page).getByText("the graph has no node 'nowhere'").waitFor();
  await field(page, 'Unwire nowhere').click();
  await expect.poll(editor.text).toContain('{lone: {kind: start}}');

  await page.getByRole('combobox', { name: 'Graph' }).selectOption({ label: 'Door' });
  await card(page, 'gate').locator('b').click();
  await expect.poll(() => page.locator('.cm-activeLine').textContent()).toBe('      gate:');
  const broken = DOOR.replace('seconds: 2}', 'seconds: 2');
  await editor.setText(broken);
  await page.getByText('The text cannot be read').waitFor();
  await page.keyboard.press('Delete');
  await page.getByText('Mend that first').waitFor();
  await editor.screenshot('graph-mistake');
  expect([await editor.text(), await page.locator('[data-node]').count()]).toEqual([broken, 3]);
});

test('Try lights the wires that signals have just taken, inside a sub-graph too', async () => {
  const text = `graphs:
  Top:
    nodes:
      go: {kind: start, then: [part, shut]}
      shut: {kind: gate, open: false, then: part}
      part: {kind: subgraph, graph: Part}
  Part: {nodes: {in: {kind: entry, then: say}, say: {kind: log, text: Hi}}}
scenario: {script: [{start_level: Top}]}
`;
  const { page } = await openGraph(text);
  await page.locator('#tab-try').click();
  await page.locator('.graph-caption').filter({ hasText: 'Try' }).waitFor();
  const lit = () =>
    page
      .locator('#panel-graph .react-flow__edge:has(.lit)')
      .evaluateAll((all) => all.map((each) => each.getAttribute('aria-label')));
  await expect.poll(lit).toEqual(['go.out to part.in', 'go.out to shut.in']);
  await card(page, 'part').locator('b').dblclick();
  await expect.poll(lit).toEqual(['in.out to say.in']);
});

test('names stay text', async () => {
  const names = ['<img src=x onerror=alert(1)>', "it's ] \\ here", '__proto__', 'constructor', '화염 구 😀'];
  const nodes = names.map((name) => `      ${JSON.stringify(name)}: {kind: log, text: "<b>x</b>"}\n`).join('');
  const editor = await openGraph(`graphs:\n  "<i>G":\n    nodes:\n${nodes}`, { dark: true });
  const { page } = editor;
  for (const [i, name] of names.slice(1).entries()) {
    await page.getByRole('button', { name: 'Fit' }).click();
    await drag(page, pin(page, names[i], 'source', 'out'), pin(page, name, 'target', 'in'));
    await expect.poll(() => page.locator('.graph-wire').count()).toBe(i + 1);
  }
  await card(page, names[1]).locator('b').click();
  await details(page).getByText(`← ${names[0]}.out`).waitFor();
  expect(await page.locator('#panel-graph :is(img, .graph-card-options b, select i)').count()).toBe(0);
  await editor.screenshot('graph-names');
});

const PLUGIN = `#include <gaskit/content.h>
#include <gaskit/gaskit.h>
static bool swap(gas_action *action) { return action; }
static void rumble(gas_node *node) { gas_node_fire(node, 0); }
GAS_PLUGIN gas_status gas_define_plugin(gas_defs *defs) {
    gas_define_node_kind(defs, &(gas_node_kind_desc){"rumble", "shake, halt", "over", .run = rumble, .category = "Pads",
        .options = GAS_NODE_OPTIONS({"motor", GAS_TYPE_CHOICE, .fallback = "left", .choices = "left, right"})});
    return gas_define_action(defs, &(gas_action_desc){.name = "swap", .run = swap, .description = "Trades it.",
        .options = GAS_ACTION_OPTIONS({"attribute", GAS_TYPE_DEFINITION, GAS_KIND_ATTRIBUTE})});
}`;

test('a plugin’s action and node are in the palette, and without the plugin a game’s node keeps its pins and options', async () => {
  const text = 'graphs: {G: {nodes: {a: {kind: rumble, motor: left, then: {over: a.halt}}}}}\n';
  const bare = await openGraph(text);
  await pin(bare.page, 'a', 'target', 'halt').waitFor();
  await card(bare.page, 'a').locator('b').click();
  await field(bare.page, 'motor').fill('right\n');
  await bare.page.keyboard.press('Enter');
  await expect.poll(bare.text).toBe(text.replace('left', 'right'));

  const library = join(bare.folder, '../game.so');
  execFileSync('cc', ['-shared', '-fPIC', `-I${ROOT}/include`, '-xc', '-', '-o', library], { input: PLUGIN });
  const editor = await openGraph('graphs: {G: {nodes: {a: start}}}\n', { args: ['--plugin', library] });
  const { page } = editor;
  await page.getByRole('button', { name: 'Add node' }).click();
  await page.getByRole('dialog').getByText('shake, halt').waitFor();
  expect((await page.getByRole('dialog').locator('li').allInnerTexts()).slice(0, 5).map((each) => each.trim())).toEqual(
    ['Pads', 'rumble', 'Your game', 'swap', 'Events'],
  );
  await page.keyboard.press('Enter');
  await field(page, 'motor').selectOption('right');
  await expect.poll(editor.text).toContain('rumble: {kind: rumble, motor: right}');
  await page.getByRole('button', { name: 'Add node' }).click();
  await page.getByRole('option', { name: 'swap' }).click();
  await hasFocus(field(page, 'attribute *'));
  await pin(page, 'swap', 'source', 'failed').waitFor();
});

/** One island, with branches, loops and wires that cross it. */
function largeGraph(count: number): string {
  const node = (i: number) => {
    const onward = [
      ...(i % 15 < 14 ? [i + 1] : []),
      ...(i % 15 === 1 ? [2 * i + 13, 2 * i + 28] : []),
      ...(i % 7 ? [] : [(i * 37 + 11) % count || 1]),
    ]
      .filter((to) => to < count)
      .map((to) => `n${to}`);
    const kind = i ? ['delay, seconds: 1', 'gate', 'log, text: Hello', 'do_n, times: 2'][i % 4] : 'start';
    return `      n${i}: {kind: ${kind}${onward.length ? `, then: [${onward.join(', ')}]` : ''}}\n`;
  };
  return `graphs:\n  Large:\n    nodes:\n${Array.from({ length: count }, (_, i) => node(i)).join('')}`;
}

// With GASKIT_TIMES=1 it prints what each step has cost the page's main thread.
test('a graph of 500 nodes draws only what is in sight, and can be searched, edited and seen whole', async () => {
  const text = largeGraph(500);
  const editor = await openEditor({ files: { 'a.yaml': text }, open: 'a.yaml', viewport: WIDE });
  const { page } = editor;
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  const frame = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  async function step(what: string, work: () => Promise<unknown>, times = 1) {
    if (process.env.GASKIT_TIMES) await page.waitForTimeout(2000);
    const start = await spent();
    for (let i = 0; i < times; i++) await work().then(frame);
    if (process.env.GASKIT_TIMES) console.log(`${what}: ${Math.round((((await spent()) - start) * 1000) / times)} ms`);
  }

  await page.locator('.cm-content').waitFor();
  const keys = await keysOfPanel(page);
  await step('open and lay out', () =>
    page.keyboard.press(keys).then(() => page.locator('[data-node]').first().waitFor()),
  );
  expect(await page.locator('[data-node]').count()).toBeLessThan(100);
  await editor.screenshot('graph-500-start');
  await page.getByRole('button', { name: 'Find a node' }).click();
  await pick(page, 'n200');
  await card(page, 'n200').waitFor();
  await step('choose a neighbour', () => page.keyboard.press('ArrowDown'), 4);
  await page.keyboard.press('/');
  await pick(page, 'n200');
  await field(page, 'seconds *').focus();
  await step('set an option', () => page.keyboard.press('ArrowUp'), 4);
  expect(await editor.text()).toBe(text.replace('n200: {kind: delay, seconds: 1', 'n200: {kind: delay, seconds: 5'));

  const sweep = async (what: string, from: { x: number; y: number }) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await step(what, () => page.mouse.move((from.x += 6), (from.y += 3)), 10);
    await page.mouse.up();
  };
  const box = (await canvas(page).boundingBox())!;
  await sweep('drag a node, a frame', await centreOf(card(page, 'n200').locator('b')));
  await editor.screenshot('graph-500-near');
  await step('show it whole', () =>
    page.keyboard.press('f').then(() => expect.poll(() => page.locator('[data-node]').count()).toBe(500)),
  );
  await editor.screenshot('graph-500-whole');
  await sweep('pan it whole, a frame', { x: box.x + 6, y: box.y + 6 });
  await page.keyboard.press('Control+a');
  await step('delete it all', () => page.keyboard.press('Delete'));
  expect(await editor.text()).toBe('graphs:\n  Large:\n    nodes: {}\n');
  await step('undo that', () => page.keyboard.press('Control+z'));
  expect(await editor.text()).toContain('n499:');
});

test('what is being typed in an option counts as unsaved, and survives a reload', async () => {
  const editor = await openGraph(DOOR);
  const { page } = editor;
  await card(page, 'wait').click();
  await details(page).locator('[data-option=seconds] input').fill('5');
  await editor.save();
  expect(editor.read('a.yaml')).toContain('seconds: 5}');
  await details(page).locator('[data-option=seconds] input').fill('77');
  await page.locator('.header').getByRole('button', { name: 'Save', exact: true }).waitFor();
  await page.reload();
  await expect.poll(editor.text).toBe(DOOR.replace('seconds: 2', 'seconds: 77'));
});

test('a node is cut and pasted with its comments', async () => {
  const editor = await openGraph(DOOR + '      # Last.\n      end: end_game\n');
  await card(editor.page, 'gate').click();
  await editor.page.keyboard.press('Control+x');
  await expect.poll(editor.text).not.toContain('The way in');
  await editor.page.keyboard.press('Control+v');
  await expect.poll(editor.text).toBe(DOOR.replace('      # The way', '      # Last.\n      end: end_game\n$&'));
});
