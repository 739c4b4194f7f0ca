import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from './harness';
import { crowd, FORMULAS, marching, ODD_NAMES, ODDLY_NAMED, SMALL } from './plays';
import { openReport, run } from './report-page';

test('a click explains a value at that time', async () => {
  const report = await openReport(SMALL);
  await report.click(await report.spot('hero', 'Speed', 3.5));
  expect(await report.text('#explanation')).toContain(
    'Base 10 Mud ×2 add, from hero −6 Slow multiply, from orc, group legs × 0.5 ' +
      'Limp multiply, from hero, group legs, does not count: a stronger one is in its group × 0.75 At least clamps it 3 Value 3',
  );
  expect(await report.text('#inspector')).toMatch(/Run \(cooldown\) until 6.000 s.*TAGS Wet until 4.000 s/);
  await report.click(await report.spot('hero', 'Speed', 6.5));
  expect(await report.text('#explanation')).toContain('legs × 0.75 At least 3 Value 7.5');
  await report.choose('#attributes tr', 'Mana');
  expect(await report.text('#inspector')).toContain('Run (cost) 1 time −4');
  await report.click(await report.spot('orc', '', 9.5));
  expect(await report.text('#inspector')).toContain('DESTROYED at 9.000 s');
});

test('the rows of an explanation give its value, though multipliers add up', async () => {
  const report = await openReport(`
attribute_sets: {Stats: {Speed: 6, Luck: 5}}
effects:
  Rage: {duration: 5, modifiers: [{attribute: Speed, multiply: 4}, {attribute: Speed, divide: 1.5}, {attribute: Luck, multiply: 0.25}]}
  Wind: {duration: 5, modifiers: [{attribute: Speed, add_final: 1}, {attribute: Speed, compound: 2}, {attribute: Speed, add: 2}]}
  Tar: {duration: 5, modifiers: [{attribute: Speed, multiply: 0.5, channel: 1}, {attribute: Speed, divide: -1, channel: 1}]}
scenario:
  actors: {hero: {sets: Stats}}
  script: [{advance: 1}, {apply: Rage, actor: hero}, {apply: Wind, actor: hero}, {apply: Rage, actor: hero}, {apply: Tar, actor: hero}, {advance: 2}]
`);
  const figures = async () => (await report.page.locator('#explanation td:last-child').allInnerTexts()).join(' | ');
  await report.click(await report.spot('hero', 'Speed', 2));
  expect(await figures()).toBe('6 | +2 | +300% | +300% | × 7 | +50% | +50% | ÷ 2 | × 2 | +1 | 57 | × 0.5 | −200% | ÷ 1 | 28.5 | 28.5');
  await report.screenshot('sums');
  await report.click(await report.spot('hero', 'Luck', 2));
  expect(await figures()).toBe('5 | −75% | −75% | × 0 | 0');
  expect(await report.text('#explanation')).toContain('Multipliers add up 100% − 150%, which stops at 0');
});

test('formulas are shown filled in, and stay text', async () => {
  const report = await openReport(FORMULAS);
  await report.click(await report.spot('hero', 'Health', 2));
  expect(await report.text('#explanation')).toMatch(/2 × <b>Luck 3 = 6.*150 \+ 2 × Armour 40 = 230/);
  expect(await report.text('#inspector')).toContain('-(40 + 0.6 × Power 50) × 100 / (100 + Armour 40) = -50');
});

test('bars are drawn while things last', async () => {
  const report = await openReport(SMALL);
  for (const [track, kind, inside, outside] of [
    ['Run', 'ability', 1.9, 0.9],
    ['Run', 'cooldown', 5.9, 6.1],
    ['Slow', 'effect', 4.9, 5.1],
    ['Wet', 'tag', 3.95, 2.9],
  ] as const) {
    expect(await report.colourAt(await report.spot('hero', track, inside), [kind])).toBe(kind);
    expect(await report.colourAt(await report.spot('hero', track, outside), [kind])).toBe('');
  }
  await report.point(await report.spot('hero', 'Slow', 2));
  expect(await report.text('#tip')).toBe('Slow 1.000 s to 5.000 s (4 s) from orc expired');
});

test('the lanes zoom, pan, fold and filter', async () => {
  const report = await openReport(SMALL);
  const around = await report.spot('hero', 'Speed', 4);
  const drift = async () => (await report.spot('hero', 'Speed', 4))[0] - around[0];
  await report.page.keyboard.down('Control');
  await report.wheel(around, -400);
  await report.page.keyboard.up('Control');
  await expect.poll(() => report.span().then(([from, to]) => to - from)).toBeLessThan(4);
  expect(Math.abs(await drift())).toBeLessThan(4);
  await report.drag(around, 100, 0);
  expect(Math.abs((await drift()) - 100)).toBeLessThan(4);
  await report.press('0');
  expect(await report.span()).toEqual([0, 10]);
  await report.click([40, (await report.spot('hero', '', 0))[1]]);
  expect(await report.rows()).toEqual(['hero', 'orc', 'Dry']);
  for (const filter of ['SLO', 'slow hero']) {
    await report.type('#row-filter', filter);
    expect(await report.rows()).toEqual(['hero', 'Slow']);
  }
});

test('the keys choose and fold an actor, and choose an attribute', async () => {
  const report = await openReport(SMALL);
  await report.page.locator('#lanes').focus();
  await report.press('ArrowDown');
  expect(await report.text('h2')).toBe('orc');
  await report.press('ArrowUp');
  await report.press('Enter');
  expect(await report.rows()).toEqual(['hero', 'orc', 'Dry']);
  await report.page.locator('#attributes').focus();
  await report.press('ArrowUp');
  expect(await report.text('#inspector')).toContain('WHY Mana IS 1');
  await report.press('ArrowDown');
  expect(await report.text('#inspector')).toContain('WHY Speed IS 10');
});

test('names stay text', async () => {
  const report = await openReport(JSON.stringify(ODDLY_NAMED), { name: `"'<b>&.json` });
  const all = (selector: string) => report.page.locator(selector).textContent();
  expect(await report.page.title()).toBe(`"'<b>&.json, seed 0`);
  for (const [index, name] of ODD_NAMES.entries()) {
    await report.click(await report.spot(name, name, 0.5));
    expect(await all('h2')).toBe(name);
    for (const part of ['#tip', '#explanation', '#map-teams']) expect(await all(part)).toContain(name);
    await report.point(await report.onMap([index, 0, index]));
    expect((await all('#tip'))?.split(name)).toHaveLength(3);
  }
  expect(await report.page.evaluate('typeof hacked')).toBe('undefined');
  expect(await report.page.locator('script, img').count()).toBe(2);
  await report.screenshot('names');
});

test('a fight in turns is laid out in order', async () => {
  const report = await openReport(
    'clocks: Turn\neffects: {Hex: {clock: Turn, duration: 1}}\nscenario: {actors: {a: }, script: [{apply: Hex}, {advance: 1, clock: Turn}]}',
  );
  expect([await report.text('header [aria-pressed=true]'), await report.span()]).toEqual(['Order', [0, 3]]);
  await report.choose('.line', 'gets Hex');
  expect(await report.text('#inspector')).toContain('EFFECTS Hex');
  await report.press('ArrowRight');
  expect(await report.text('#inspector')).not.toContain('EFFECTS');
});

test('a report that starts from a save has what was held', async () => {
  const { folder } = makeFolder({ files: { 'first.yaml': SMALL.slice(0, SMALL.indexOf('    - {advance: 6}')) } });
  const save = join(folder, 'first.gsave');
  run([join(folder, 'first.yaml'), '--save', save]);
  const report = await openReport(`${SMALL.slice(0, SMALL.indexOf('    - '))}    - {advance: 5}`, { args: ['--load', save] });
  expect(await report.span()).toEqual([3, 8]);
  await report.click(await report.spot('hero', 'Speed', 3.5));
  expect(await report.text('#inspector')).toContain('Slow from orc until 5.000 s TAGS Wet until 4.000 s');
});

test('a value that was never explained says so', async () => {
  const report = await openReport(SMALL, { args: ['--sync-test'] });
  await report.click(await report.spot('hero', 'Speed', 6.5));
  expect(await report.text('#inspector')).toContain('Speed IS 7.5 That value came and went');
});

test('an empty report opens', async () => {
  const report = await openReport('scenario: {}');
  await report.choose('#chart');
  for (const key of ['+', 'ArrowLeft', 'ArrowRight', 'ArrowDown', 'Enter']) await report.press(key);
  expect(await report.page.locator('#map-panel').isVisible()).toBe(false);
  expect(await report.text('#summary')).toBe('0 s · 0 actors · 0 events');
});

test('the duel is drawn again when night falls', async () => {
  const report = await openReport('examples/balance/duel.yaml', { args: ['--seed', '7'] });
  expect(await report.text('#outcome')).toMatch(/won by (knight|mage)$/);
  await report.click(await report.spot('knight', 'Health', 13));
  await report.point([600, 10]);
  await report.screenshot('duel');
  await report.page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(async () => report.colourAt(await report.spot('knight', 'Fury', 15), ['effect'])).toBe('effect');
  await report.screenshot('duel-dark');
});

/** Each time runs from the action until its frame has been drawn. They are printed, and nothing is asserted of them. */
test.each([
  ['long', crowd(2, 7200)],
  ['crowded', crowd(200, 68)],
  ['marching', marching(40, 85)],
])('a %s fight stays usable', async (name, content) => {
  const report = await openReport(content, { name: 'play.json' });
  const { page } = report;
  const events = await page.evaluate(() => views.view.model.entries.length);
  expect(events).toBeGreaterThan(100_000);
  expect(await page.locator('*').count()).toBeLessThan(1000);
  await page.evaluate(() => (views.log.list.element.scrollTop = 0));
  await report.frame();
  await page.evaluate(() => (views.log.list.element.scrollTop = 1e9));
  await expect.poll(() => report.text('#log-lines')).toContain(await page.evaluate(() => views.log.list.items.at(-1)!.text));
  await report.screenshot(name);
  if (!process.env.GASKIT_TIME) return;

  const median = async (repeats: number, act: () => Promise<unknown>) => {
    const times: number[] = [];
    for (let start = performance.now(); times.length < repeats; start = performance.now()) {
      await act();
      times.push(performance.now() - start);
    }
    return `${times.sort((a, b) => a - b)[repeats >> 1]!.toFixed(0)} ms`;
  };
  const drawn = (script: string) =>
    median(15, () => page.evaluate(`{ ${script}; drawPending(); views.lanes.chart.getContext('2d').getImageData(0, 0, 1, 1).width }`));
  const figures = {
    load: await median(3, () => page.reload().then(report.frame)),
    cursor: await drawn('views.view.seek(views.view.momentAt(300 + Math.random() * 700))'),
    zoom: await drawn('views.view.zoom(views.view.from ? 0.01 : 3, views.view.model.end.time / 2)'),
    search: await drawn(`const box = views.root.getElementById('log-search'); box.value = 'fighter 1'; box.dispatchEvent(new Event('input'))`),
  };
  console.log(`${name}: ${events} events, ${(statSync(report.path).size / 1e6).toFixed(1)} MB, ${JSON.stringify(figures)}`);
});
