import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openEditor } from './harness';

const YARD = `paths:
  Round: # The guard's.
    points:
      - [0, 0.25, 0] # The gate.
      - [10, 0, 0]
      - [10, 0, 10]
patrols:
  Round: {path: Round, waits: {point: 2, wait: 3}}
volumes:
  Pit: {centre: [2, 0, 8], size: [2, 2, 2]}
`;

async function centreOf(target: Locator) {
  const { x, y, width, height } = (await target.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

async function openMap() {
  const editor = await openEditor({
    files: { 'a.yaml': YARD },
    open: 'a.yaml',
    panel: 'map',
    viewport: { width: 1700, height: 950 },
  });
  await editor.page.locator('.map-path').waitFor();
  return editor;
}

async function hold(page: Page, target: Locator, x: number, y: number) {
  const start = await centreOf(target);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + x, start.y + y, { steps: 3 });
}

test('dragging a point, a volume and a side changes only their numbers', async () => {
  const editor = await openMap();
  const { page } = editor;
  const point = (place: number) => page.locator(`[data-point="${place}"]`);
  await page.getByRole('button', { name: 'Fit' }).click();
  const unit = ((await centreOf(point(1))).x - (await centreOf(point(0))).x) / 10;
  await hold(page, point(0), unit, 2 * unit);
  expect(await editor.text()).toBe(YARD);
  await page.mouse.up();
  let text = YARD.replace('[0, 0.25, 0]', '[1, 0.25, 2]');
  await expect.poll(editor.text).toBe(text);

  await hold(page, page.locator('.map-volume polygon'), unit, 0);
  await page.mouse.up();
  await hold(page, page.locator('[data-grip="side +x"]'), 2 * unit, unit);
  await page.mouse.up();
  text = text.replace('[2, 0, 8], size: [2,', '[4, 0, 8], size: [4,');
  await expect.poll(editor.text).toBe(text);

  await hold(page, point(1), -3 * unit, 0);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await editor.text()).toBe(text);
  const onCurve = await page.locator('[data-segment="0"]').evaluate((curve: SVGPathElement) => {
    const { x, y } = curve.getPointAtLength(0.4 * curve.getTotalLength()).matrixTransform(curve.getScreenCTM()!);
    return { x, y };
  });
  await page.mouse.dblclick(onCurve.x, onCurve.y);
  await expect.poll(editor.text).toMatch(/gate\.\n {6}- \[[45](\.5)?, 0\.25, [01](\.5)?\]\n[^]*point: 3,/);
  await editor.screenshot('map');
  for (let steps = 0; steps < 4; steps++) await page.keyboard.press('Control+z');
  await expect.poll(editor.text).toBe(YARD);
});

test('the map works by keyboard alone', async () => {
  const editor = await openMap();
  const { page } = editor;
  await page.getByRole('application', { name: 'The map' }).focus();
  for (const key of ['PageDown', 'ArrowUp', 'PageDown', 'n', 'n', 'Shift+ArrowRight', 'p', 'Delete'])
    await page.keyboard.press(key);
  const text = YARD.replace('[2, 0, 8]', '[2, 0, 7.5]')
    .replace('      - [0, 0.25, 0] # The gate.\n      - [10,', '      - [15,')
    .replace('point: 2', 'point: 1');
  await expect.poll(editor.text).toBe(text);
  await page.getByRole('button', { name: 'New volume' }).press('Enter');
  await page.keyboard.type('함정\n');
  await page.getByRole('button', { name: 'Make it a sphere' }).press('Enter');
  await page.getByLabel('radius *').fill('-1');
  await page.keyboard.press('Enter');
  await page.locator('.map-volume.faulty').waitFor();
  expect((await editor.text()).slice(text.length)).toMatch(/^ {2}함정: \{centre: \[\d+, 0, \d+\], radius: -1\}\n$/);
});
