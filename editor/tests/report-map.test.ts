import { expect, test } from 'vitest';
import { GROUND } from './plays';
import { openReport, type Report } from './report-page';

function twoPoints(other: number[]): string {
  return JSON.stringify({ actors: { b: { at: other }, a: { at: [0, 0, 0], team: 'red' } }, script: [{ expect: 'a', matches: 'true' }] });
}

async function shownAt(report: Report, seconds: number, position: number[]): Promise<string> {
  await report.seek(seconds);
  return report.colourAt(await report.onMap(position), ['red', 'blue', 'wall', 'tag']);
}

test('the map shows what was where at the cursor', async () => {
  const report = await openReport(GROUND);
  expect(await report.text('#map-teams')).toBe('red blue');
  expect(await report.text('#summary')).toContain('· 2 actors ·');
  const sights: [number, number[], string][] = [
    [0.5, [-5.2, 0, 0.2], 'red'],
    [0.5, [6.2, 0, 0.2], 'blue'],
    [0.5, [-5.5, 0, 6.5], 'tag'],
    [0.5, [0.2, 0, 5.5], ''],
    [1.5, [0.2, 0, 5.5], 'wall'],
    [1.5, [-5.5, 0, -3], 'red'], // The cone, which faces as the hero does.
    [1.5, [-5.5, 0, 2.5], ''],
    [2.5, [-5.5, 0, -3], ''],
    [1.5, [0.05, 0, 0.02], 'red'], // The arrow.
    [1.3, [0.5, 0, 0.02], ''],
    [2.5, [6.6, 0, 0.1], ''], // The dead are hollow.
    [2.9, [-5.2, 0, -5.8], ''],
    [3.1, [-5.2, 0, -5.8], 'red'],
  ];
  for (const [seconds, position, colour] of sights) expect(await shownAt(report, seconds, position), `${position} at ${seconds}`).toBe(colour);
});

test('the map tells of an actor, and selects it', async () => {
  const report = await openReport(GROUND);
  await report.click(await report.spot('hero', '', 1.5));
  await report.screenshot('ground');
  await report.point(await report.onMap([6, 0, 0]));
  expect(await report.text('#tip')).toBe('orc blue at 6, 0, 0 11 from hero');
  expect(String(await report.rows())).not.toContain('Arrow');
  await report.click(await report.onMap([0, 0, 0]));
  expect(await report.text('#tip')).toContain('Arrow, red, owned by hero');
  expect(await report.text('h2')).toMatch(/^Arrow/);
  expect(String(await report.rows())).toContain('Arrow');
});

test('the map zooms, pans and grows, by the mouse and by keys', async () => {
  const report = await openReport(GROUND);
  const places = async () => [await report.onMap([6, 0, 0]), await report.onMap([-5, 0, 0])] as const;
  const [orc, hero] = await places();
  await report.wheel(orc, -200);
  await expect.poll(async () => (await places())[1][0]).toBeLessThan(hero[0] - 50);
  expect(Math.abs((await places())[0][0] - orc[0])).toBeLessThan(2);
  await report.drag(orc, -40, 20);
  expect(Math.abs((await places())[0][1] - orc[1] - 20)).toBeLessThan(2);
  await report.choose('#map-fit');
  expect(await places()).toEqual([orc, hero]);

  await report.page.locator('#map-room').focus();
  await report.press('ArrowLeft');
  expect((await places())[0][0]).toBeCloseTo(orc[0] + 40);
  await report.press('0');
  const selected = await report.text('h2');
  await report.press('Enter');
  expect([selected, await report.text('h2')].sort()).toEqual(['hero', 'orc']);

  await report.choose('#map-large');
  await report.frame();
  const [right, left] = await places();
  expect(right[0] - left[0]).toBeGreaterThan(2 * (orc[0] - hero[0]));
});

test.each(['', 'up: z'])('a 2D game is seen face on, with "%s"', async (up) => {
  const report = await openReport(`${up}\nscenario: ${twoPoints([300, 200, 0])}`);
  const rise = async () => (await report.onMap([0, 0, 0]))[1] - (await report.onMap([300, 200, 0]))[1];
  expect(await rise()).toBeGreaterThan(100);
  expect(await shownAt(report, 0, [1, 1, 0])).toBe('red');
  await report.choose('#map-flip');
  expect(await rise()).toBeLessThan(-100);
});

test.each([0, 3e38])('a map whose actors are %d apart is drawn', async (far) => {
  expect(await shownAt(await openReport(`scenario: ${twoPoints([far, 0, 0])}`), 0, [0, 0, 0])).toBe('red');
});

test('the ambush has its teams', async () => {
  const report = await openReport('examples/balance/ambush.yaml');
  await report.click(await report.spot('knight', 'Health', 3.45));
  expect(await report.text('#map-teams')).toBe('castle horde');
  await report.choose('#map-large');
  await report.frame();
  await report.screenshot('ambush');
});
