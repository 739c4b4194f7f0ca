import { expect, test } from 'vitest';
import { FORMULAS, SMALL } from './plays';
import { openReport, type Report } from './report-page';

const BLOWS = `
stock: combat
effects:
  Stab: {modifiers: {attribute: Damage, add: 30}}
  Mend: {modifiers: {attribute: Health, add: 50}}
scenario:
  actors: {hero: {sets: Combat}, mage: {sets: Combat}, orc: {sets: Combat}}
  script:
    - {apply: Stab, actor: orc, source: mage}
    - {apply: Mend, actor: orc, source: mage}
    - {apply: Stab, actor: hero, source: orc}
    - {advance: 1}
    - {apply: Stab, actor: orc, source: mage}
    - {apply: Stab, actor: orc, source: hero}
    - {apply: Stab, actor: orc, source: hero}
    - {apply: Stab, actor: orc, source: hero}
`;

const GUARDED = `
tags: [Busy, Wet]
attribute_sets: {Stats: {Mana: 5}}
effects: {Hex: {duration: 9}}
abilities:
  Swing: {owns_tags: Busy, steps: [{wait: 1}, {activate: Dodge}]}
  Dodge: {blocked_by: [Busy, Wet], steps: {wait: 1}}
scenario:
  actors: {hero: {sets: Stats, abilities: [Swing, Dodge]}}
  script:
    - {activate: Swing}
    - {advance: 2}
    - {add_tag: Wet}
    - {activate: Dodge, refused: true}
    - {apply: Hex}
    - {expect: hero, matches: "!Wet"}
    - {remove_tag: Wet}
    - {advance: 1}
`;

function lines(report: Report): Promise<string[]> {
  return report.page.locator('.line .what').allTextContents();
}

test('a killing blow says what was overkill, and the totals agree with the log', async () => {
  const report = await openReport(BLOWS);
  await report.type('#log-search', '"orc takes" health');
  expect((await lines(report)).map((line) => line.replace(/ Health by \w+/, ''))).toEqual([
    'orc takes -30 from mage',
    'orc takes +50 from mage +30 landed, 20 overhealing',
    'orc takes -30 from mage',
    'orc takes -30 from hero',
    'orc takes -30 from hero',
    'orc takes -30 from hero −10 landed, 20 overkill',
  ]);
  await report.choose('.line', 'overkill');
  expect(await report.text('#inspector')).toContain(
    'SO FAR Stab 5 times, 20 overkill −130 Mend 1 time, 20 overhealing +30 ' +
      'BY SOURCE hero 3 times, 20 overkill −70 mage 2 times −60 mage 1 time, 20 overhealing +30',
  );
});

test('refusals give their reasons', async () => {
  const report = await openReport(SMALL);
  const reasons = 'cooldown: 3 left cost: it needs 4 Mana, and the owner can spend 1';
  await report.point(await report.spot('hero', 'Run', 3));
  expect(await report.text('#tip')).toContain(reasons);
  await report.choose('#log button', 'Refusals (2)');
  expect(await report.text('#log-count')).toBe('2 lines');
  await report.choose('.line', 'Dry');
  expect(await report.text('#event')).toContain('apply_if: the target does not meet Stunned');
  await report.press('ArrowLeft');
  expect(await report.text('#event')).toContain(reasons);
});

test('a line of the main log shows its own moment, and not what came next at that time', async () => {
  const report = await openReport(GUARDED, { status: 1 });
  await report.choose('.line', '1.000 s');
  expect(await report.text('#inspector')).toMatch(/cannot use Dodge.*ABILITIES Swing.*TAGS Busy/);
  for (const line of ['2.000 s', 'gets Hex', 'expected']) {
    await report.choose('.line', line);
    expect(await report.text('#inspector'), line).toContain('TAGS Wet');
  }
  await report.choose('.line', 'activates Swing');
  expect(await report.text('#inspector')).toContain('TAGS Busy');
});

test('an actor has its attributes from the line that spawns it, and none before', async () => {
  const report = await openReport('examples/level/crypt.yaml');
  for (const name of ['Hero', 'Lich']) {
    await report.type('#log-search', `"${name} spawns"`);
    await report.choose('.line');
    expect(await report.text('h2')).toBe(name);
    expect(await report.text('#attributes')).toMatch(/ Health \d+ MaxHealth \d+ Power \d+/);
  }
  await report.seek(1);
  expect(await report.text('#inspector')).toMatch(/events APPEARS LATER at 2.\d+ s$/);
  await report.type('#log-search', '... ->');
  expect(await lines(report)).toEqual([]);
  await report.type('#log-search', '->');
  expect((await lines(report)).length).toBeGreaterThan(3);
});

test('the card is about the actor that it is under', async () => {
  const report = await openReport(BLOWS);
  await report.click(await report.spot('hero', '', 0.5));
  await report.choose('#log-own');
  await report.type('#log-search', 'health');
  await report.choose('.line', 'overkill');
  expect(await report.text('#inspector')).toMatch(/^orc at [^A-Z]* orc takes -30/);
  expect(await report.text('#log label')).toBe('Only hero');
  await report.page.locator('#lanes').focus();
  await report.press('ArrowUp');
  expect([await report.text('h2'), await report.text('#log label')]).toEqual(['mage', 'Only mage']);
  expect(await report.page.locator('#event').count()).toBe(0);
});

test("a failed expectation, a defeat and a level's event each show their own actor", async () => {
  const blows = await openReport(`${BLOWS}    - {expect: mage, matches: State.Dead}`, { status: 1 });
  await blows.choose('#outcome');
  expect(await blows.text('#inspector')).toMatch(/^mage at .* mage: expected/);
  const ambush = await openReport('examples/balance/ambush.yaml');
  for (const [words, name] of [
    ['goblin is defeated', 'goblin'],
    ['knight is defeated', 'knight'],
    ['orc touches Spikes', 'orc'],
  ] as const) {
    await ambush.type('#log-search', `"${words}"`);
    await ambush.choose('.line');
    expect(await ambush.text('h2')).toBe(name);
  }
});

test('stepping visits each line, and keeps the chosen attribute', async () => {
  const report = await openReport(BLOWS);
  await report.choose('#attributes tr', 'Armour');
  const count = parseInt(await report.text('#log-count'));
  await report.page.locator('#log-list').focus();
  await report.press('Home');
  for (let line = 0; line < count; line++) {
    expect(await report.page.locator('.line[aria-selected=true]').getAttribute('id')).toBe(`line-${line}`);
    expect(await report.text('#attributes [aria-selected=true]')).toBe('Armour 0');
    await report.press(line % 2 ? 'ArrowRight' : 'ArrowDown');
  }
});

test('a search finds words apart, in reasons and in formulas too', async () => {
  const report = await openReport(SMALL);
  for (const [query, count] of [
    ['stunned', 1],
    ['MANA spend hero', 1],
    ['orc slow', 1],
    ['"orc slow"', 0],
    ['"gets mud"', 2],
  ] as const) {
    await report.type('#log-search', query);
    expect(await lines(report), query).toHaveLength(count);
  }
  const formulas = await openReport(FORMULAS);
  await formulas.type('#log-search', 'power 50');
  expect(await lines(formulas)).toEqual(['hero takes -50 Health by Hit from orc']);
});

test.each([360, 700])('in a window of %d pixels, no winner or reason is cut off', async (width) => {
  const winner = 'the knights of the round table';
  const fight = `  fight: {time_limit: 1, health: Speed, at_limit: {winner: ${winner}}}\n`;
  const content = SMALL.replace('abilities: Run}, orc: {sets: Stats}', `abilities: Run, team: ${winner}}, orc: {sets: Stats}, rat: {sets: Stats, team: rats}`);
  const report = await openReport(content + fight, { viewport: { width, height: 800 } });
  const cutOff = () =>
    report.page.locator('#report, #outcome, .line, .line .what, #inspector').evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth || each.getBoundingClientRect().right > innerWidth).map((each) => each.textContent),
    );
  const isWhollyInLog = async (selector: string) => {
    const [line, list] = [await report.page.locator(selector).last().boundingBox(), await report.page.locator('#log-list').boundingBox()];
    return line!.y >= list!.y && line!.y + line!.height <= list!.y + list!.height;
  };
  expect(await report.text('#outcome')).toContain(winner);
  expect(await cutOff()).toEqual([]);
  expect(await isWhollyInLog('.line')).toBe(true);
  await report.page.locator('#log-list').focus();
  await report.press('Home');
  while (!(await report.text('#event')).includes('can spend 1')) await report.press('ArrowDown');
  expect(await isWhollyInLog('.line[aria-selected=true]')).toBe(true);
  expect(await cutOff()).toEqual([]);
  await report.screenshot(`narrow-${width}`);
});
