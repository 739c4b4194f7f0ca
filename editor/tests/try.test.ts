import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILD, makeFolder, openEditor, ROOT, startServer, type Editor } from './harness';
import { ODD_NAMES, ODDLY_NAMED } from './plays';

const RULES = 'attribute_sets: {Stats: {Health: 100}}\neffects:\n  Hit: {modifiers: {attribute: Health, add: -30}}\n';
const TEST = `include: rules.yaml
scenario:
  actors: {hero: {sets: Stats}, orc: {sets: Stats}}
  script:
    - {advance: 1}
    - {apply: Hit, actor: orc}
    - {expect: orc, value: {Health: 70}}
    - {advance: 1}
`;
/** A tick in each millisecond of three years. */
const ENDLESS = `attribute_sets: {Stats: {Health: 100}}
effects: {Drip: {duration: infinite, period: 0.001, modifiers: {attribute: Health, add: 1}}}
scenario:
  actors: {a: {sets: Stats, team: red}, b: {sets: Stats, team: blue}}
  script: [{apply: Drip, actor: a}, {advance: 100000000}]
`;

function status({ page }: Editor): Promise<string | null> {
  return page.locator('.try:visible .try-status').textContent();
}

async function change(editor: Editor, from: string, to: string): Promise<void> {
  const text = await editor.text();
  expect(text).toContain(from);
  await editor.setText(text.replace(from, to));
}

async function textOf({ page }: Editor, selector: string): Promise<string> {
  return (await page.locator(selector).innerText()).split(/\s+/).join(' ');
}

/** The ids of the workers of the server that edits this folder. */
function workersIn(folder: string): number[] {
  const isWorker = (id: string) => {
    try {
      return fs.readlinkSync(`/proc/${id}/cwd`) === folder && fs.readFileSync(`/proc/${id}/cmdline`, 'utf8').includes('--worker');
    } catch {
      return false;
    }
  };
  return fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name) && isWorker(name)).map(Number);
}

test('an unsaved change to an included file is played, and a failed expectation leads to its line', async () => {
  const editor = await openEditor({ files: { 'rules.yaml': RULES, 'test.yaml': TEST }, open: 'rules.yaml', panel: 'try' });
  const { page } = editor;
  await expect.poll(() => status(editor)).toBe('2 checks passed');
  await change(editor, '-30', '-45');
  await expect.poll(() => status(editor)).toBe('1 of 2 checks failed');
  expect(editor.read('rules.yaml')).toBe(RULES);
  await page.getByRole('button', { name: /^Line 7.*to be 70, but found 55/ }).focus();
  await page.keyboard.press('Enter');
  await expect.poll(() => page.locator('.cm-focused .cm-activeLine').textContent()).toContain('{expect: orc');
  await expect.poll(() => textOf(editor, '#inspector')).toMatch(/^orc at 1.000 s.*found 55 .*Go to line 7 ATTRIBUTES Health 55/);
  await editor.screenshot('try-failed');
  await change(editor, '70', '55');
  await expect.poll(() => status(editor)).toBe('2 checks passed');
  expect(await page.locator('.try-problems').count()).toBe(0);
});

test('a new play keeps the moment, the actor and the search, and text that does not load keeps the last play', async () => {
  const editor = await openEditor({ copy: 'examples/balance', open: 'duel.yaml', panel: 'try' });
  const { page } = editor;
  await expect.poll(() => status(editor)).toMatch(/Won by \w+ after [\d.]+ s$/);
  await page.getByLabel('Search the log').fill('mage takes shield ward');
  await page.locator('.line').first().click();
  await expect.poll(() => textOf(editor, '#inspector')).toContain('WHY Shield IS 120');
  const moment = /^mage at [\d.]+ s/.exec(await textOf(editor, '#inspector'))![0];
  await change(editor, 'Shield, add: 120', 'Shield, add: 150');
  await expect.poll(() => textOf(editor, '#inspector')).toContain('WHY Shield IS 150');
  expect(await textOf(editor, '#inspector')).toContain(moment);
  expect(await page.getByLabel('Search the log').inputValue()).toBe('mage takes shield ward');
  await editor.screenshot('try-duel');

  await change(editor, 'attribute: Shield', 'attribute: Sheild');
  await expect.poll(() => status(editor)).toBe('It does not load. The last play is shown.');
  expect(await textOf(editor, '.try-problems')).toContain('Sheild');
  expect(await textOf(editor, '#inspector')).toContain('WHY Shield IS 150');
});

test('a play is that of gaskit run with the same seed, however large', async () => {
  const editor = await openEditor({ copy: 'examples/balance', open: 'ambush.yaml', panel: 'try', dark: true });
  const seed = '18446744073709551615';
  const printed = execFileSync(join(BUILD, 'gaskit'), ['run', join(editor.folder, 'ambush.yaml'), '--quiet', '--seed', seed], { encoding: 'utf8' });
  const [, winner, seconds] = /won by (\w+) after ([\d.]+) s/.exec(printed)!;
  await editor.page.getByLabel('Seed').fill(seed);
  await expect.poll(() => status(editor)).toContain(`Won by ${winner}`);
  await expect.poll(() => textOf(editor, '#inspector')).toContain(`at ${seconds} s`);
  await editor.screenshot('try-ambush-dark');
  await editor.page.getByLabel('Seed').fill('-1');
  await expect.poll(() => status(editor)).toContain('seed is a whole number from 0 to');
});

test('the signals of the chosen moment are lit on the graph, a delayed one too', async () => {
  const editor = await openEditor({ copy: 'examples/level', open: 'crypt.yaml', panel: 'try' });
  const { page } = editor;
  const lit = () =>
    page.locator('.react-flow__edge:has(.graph-wire.lit)').evaluateAll((all) => all.map((wire) => wire.ariaLabel).sort().join('; '));
  const choose = async (signal: string) => {
    await page.getByLabel('Search the log').fill(`"${signal}"`);
    await page.locator('.line', { hasText: signal }).first().click();
  };
  await choose('-> hush');
  await page.getByRole('button', { name: 'Show in the graph' }).click();
  await expect.poll(lit).toMatch(/cross.*hush/);
  expect(await lit()).not.toContain('hold');
  await choose('-> intro');
  await expect.poll(lit).toMatch(/hold.*intro/);
  await editor.screenshot('try-signals');
  await choose('-> second/begin');
  await page.getByRole('button', { name: 'Show in the graph' }).click();
  await expect.poll(lit).toMatch(/first.*second/);
  expect(await lit()).not.toContain('cross');
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect.poll(lit).toBe('');
});

test('an endless play shows how it began, blocks nothing, and is ended by a change, by Stop and by leaving', async () => {
  const editor = await openEditor({ files: { 'a.yaml': ENDLESS }, open: 'a.yaml', panel: 'try' });
  const { page, folder } = editor;
  await page.getByText('Cut short').waitFor();
  expect(await status(editor)).toMatch(/^Playing: at [\d.]+ s, line 5/);
  const [first] = workersIn(folder);
  await change(editor, 'add: 1', 'add: 2');
  await editor.save();
  await expect.poll(() => workersIn(folder).map((id) => id === first)).toEqual([false]);
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect.poll(() => workersIn(folder)).toEqual([]);
  expect(await status(editor)).toMatch(/^Stopped/);

  await page.getByRole('button', { name: 'Play again' }).click();
  await expect.poll(() => workersIn(folder)).toHaveLength(1);
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect.poll(() => workersIn(folder)).toEqual([]);
  await page.getByRole('tab', { name: 'Try' }).click();
  await expect.poll(() => workersIn(folder)).toHaveLength(1);
  expect(await editor.stop()).toBe(0);
  expect(workersIn(folder)).toEqual([]);
});

test('a plugin is played, and one that crashes takes only its play with it', async () => {
  const source = fs.readFileSync(join(ROOT, 'examples/plugin/plugin.c'), 'utf8');
  const { folder, write } = makeFolder({});
  const library = join(folder, 'game.so');
  const compile = (text: string) => {
    write('game.c', `#include <stdio.h>\n#include <signal.h>\n${text}`);
    execFileSync(process.env.CC ?? 'cc', ['-shared', '-fPIC', '-I', join(ROOT, 'include'), join(folder, 'game.c'), '-o', `${library}.new`]);
    fs.renameSync(`${library}.new`, library);
  };
  const starting = (code: string) => source.replace(/gas_define_plugin\(gas_defs \*defs\) \{/, `$& ${code}`);
  compile(starting('puts("not JSON"); fflush(stdout);'));
  const editor = await openEditor({ copy: 'examples/plugin', open: 'duel.yaml', panel: 'try', args: ['--plugin', library] });
  await expect.poll(() => status(editor)).toMatch(/^3 checks passed · Won by demon/);
  for (const [code, said] of [
    ['raise(SIGKILL);', /the play has crashed \(Killed/],
    ['', /^3 checks passed/],
  ] as const) {
    compile(starting(code));
    await editor.page.getByRole('button', { name: 'Play again' }).click();
    await expect.poll(() => status(editor)).toMatch(said);
  }
});

test('C code is stood in for only when that is asked for', async () => {
  const editor = await openEditor({ copy: 'examples/plugin', open: 'duel.yaml', panel: 'try' });
  await expect.poll(() => status(editor)).toBe('It does not load.');
  await editor.screenshot('try-needs-c');
  await editor.page.getByLabel('Stand in for C code').check();
  await expect.poll(() => status(editor)).toMatch(/^2 of 3 checks failed.*with no C code$/);
});

test('a play reads nothing outside the folder', async () => {
  const server = await startServer({ files: { 'a.yaml': `include: ../rules.yaml\n${TEST.slice(TEST.indexOf('scenario'))}` } });
  server.write('../rules.yaml', RULES);
  for (const endpoint of ['run', 'simulate']) {
    const ask = async (path: string) =>
      (await fetch(`${server.address}api/${endpoint}`, { method: 'POST', body: JSON.stringify({ path, seed: '0', runs: '1' }) })).text();
    expect(await ask('a.yaml')).toContain('reads nothing outside it');
    expect(await ask('../rules.yaml')).toContain('is not a plain path');
  }
});

test('a file with no scenario says so', async () => {
  const editor = await openEditor({ files: { 'a.yaml': 'tags: [A]\n' }, open: 'a.yaml', panel: 'try' });
  await editor.page.getByText('This file has no').waitFor();
  await change(editor, '\n', '\nscenario: {}\n');
  await expect.poll(() => status(editor)).toBe('Played');
});

/* ---- Simulate ---- */

async function simulate(editor: Editor, runs: number): Promise<void> {
  await editor.page.getByLabel('Runs').fill(String(runs));
  await editor.page.keyboard.press('Enter');
  await expect.poll(() => status(editor)).toBe(`${runs} runs played.`);
}

async function row(editor: Editor, name: string): Promise<string> {
  return (await editor.page.getByRole('row', { name }).first().innerText()).split(/\s+/).join(' ');
}

test('results are those of gaskit sim, and are set beside the last ones', async () => {
  const editor = await openEditor({ copy: 'examples/balance', open: 'duel.yaml', panel: 'simulate' });
  const { page } = editor;
  const printed = execFileSync(join(BUILD, 'gaskit'), ['sim', join(editor.folder, 'duel.yaml'), '--runs', '300'], { encoding: 'utf8' });
  const [, mean, low, high] = /^knight +([\d.]+%) \[([\d.]+), ([\d.]+)\]/m.exec(printed)!;
  const before = `knight wins ${mean}`;
  await simulate(editor, 300);
  expect(await row(editor, 'knight wins')).toBe(`${before} ${low} to ${high}`);
  await editor.screenshot('simulate-first');

  await change(editor, 'Power: 26', 'Power: 28');
  await expect.poll(() => status(editor)).toBe('The content has changed since these results.');
  await simulate(editor, 300);
  expect(await row(editor, 'knight wins')).toMatch(new RegExp(`^${before} .* \\+[\\d.]+ pts \\+[\\d.]+ to \\+[\\d.]+ Changed$`));
  expect(await row(editor, 'knight · Enrage uses')).toMatch(/Same$/);
  expect(await textOf(editor, '.try-edits')).toMatch(/^− .*Power: 26.* \+ .*Power: 28[^+−]*$/);
  await editor.screenshot('simulate-compared');

  await simulate(editor, 400);
  expect(await row(editor, 'knight wins')).toContain(before);
  await page.getByLabel('Keep this').check();
  await change(editor, 'Power: 28', 'Power: 26.01');
  await simulate(editor, 300);
  expect(await row(editor, 'knight wins')).toMatch(new RegExp(`^${before} .*(Within chance|Same)$`));
  expect(await textOf(editor, '.try-summary')).toMatch(/^Nothing changed by more than chance/);

  page.on('dialog', (dialog) => void dialog.accept());
  await page.reload();
  expect(await row(editor, 'knight wins')).toContain(before);
  const shortest = page.getByRole('button', { name: 'The shortest' });
  const seconds = (await shortest.textContent())!.split(', ')[1];
  await shortest.click();
  await expect.poll(() => status(editor)).toContain(`after ${seconds}`);
});

test('a simulation shows its progress and can be stopped, even inside one endless run', async () => {
  const editor = await openEditor({ copy: 'examples/balance', open: 'duel.yaml', panel: 'simulate' });
  const { page, folder } = editor;
  await page.getByLabel('Runs').fill('1000000000');
  for (const progress of [/[1-9][\d,]* of 1,000,000,000 runs, about \d+ s to go/, / 0 of /]) {
    await page.getByRole('button', { name: 'Simulate' }).click();
    await expect.poll(() => workersIn(folder)).toHaveLength(1);
    await expect.poll(() => status(editor)).toMatch(progress);
    await page.getByRole('button', { name: 'Stop' }).click();
    await expect.poll(() => workersIn(folder)).toEqual([]);
    expect(await status(editor)).toBe('Stopped.');
    await editor.setText(ENDLESS);
  }
  await editor.setText('scenario: {}');
  await page.getByRole('button', { name: 'Simulate' }).click();
  await page.getByRole('button', { name: /has no fight to simulate/ }).waitFor();
});

test('names stay text, and a narrow window needs no sideways scrolling', async () => {
  const files = { '<b>.json': JSON.stringify(ODDLY_NAMED, null, 1) };
  const editor = await openEditor({ files, open: '<b>.json', panel: 'try', viewport: { width: 520, height: 900 } });
  const { page } = editor;
  const overflow = () => page.locator('.try:visible, .try-compared:visible').evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth).filter(Boolean));
  await expect.poll(() => page.locator('#map-teams').textContent()).toContain(ODD_NAMES[2]);
  expect(await overflow()).toEqual([]);
  await editor.screenshot('try-narrow');
  await page.getByRole('tab', { name: 'Simulate' }).click();
  await simulate(editor, 2);
  await change(editor, '"duration": 1', '"duration": 9');
  await simulate(editor, 2);
  for (const name of ODD_NAMES) expect(await page.locator('.try-results').textContent()).toContain(name);
  expect(await overflow()).toEqual([]);
  await editor.screenshot('simulate-narrow');
  expect(await page.evaluate('typeof hacked')).toBe('undefined');
  expect(await page.locator('.try :is(img, script)').count()).toBe(0);
});

test('a play with no expectation claims no check', async () => {
  const editor = await openEditor({ files: { 'rules.yaml': RULES, 'test.yaml': TEST.replace('- {expect', '# {expect') }, open: 'test.yaml', panel: 'try' });
  await expect.poll(() => status(editor)).toBe('Played');
  await change(editor, '# {expect', '- {expect');
  await expect.poll(() => status(editor)).toBe('2 checks passed');
});
