import { expect, test } from 'vitest';
import { openEditor } from './harness';

test('the examples are checked, and the keyboard reaches any of them', async () => {
  const editor = await openEditor({ copy: 'examples' });
  const { page } = editor;
  const selected = () => page.evaluate(() => `${window.gaskit.currentDoc()!.path} ${getSelection()}`);
  await page.locator('.problems[aria-busy=false] li').first().waitFor();
  // Only the examples that need C have any.
  expect(await page.locator('.problems').innerText()).not.toMatch(/(level|balance|guards|keep|mechanics|models)\//);
  await editor.screenshot('examples');

  await page.keyboard.press('Control+p');
  await page.keyboard.type('crypt threshold');
  await editor.screenshot('finder');
  await page.keyboard.press('Enter');
  await expect.poll(selected).toBe('level/crypt.yaml Threshold');
  await page.getByRole('treeitem', { name: 'Threshold', selected: true }).waitFor();

  await page.keyboard.press('Alt+0');
  await page.locator('.tree:focus').waitFor();
  for (const key of ['Home', 'p', 'ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect.poll(selected).toMatch(/^p\w+\/\w+\.yaml/);

  await page.keyboard.press('F1');
  await editor.screenshot('shortcuts');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Alt+1');
  await page.locator('.cm-content:focus').waitFor();
});

test('a graph stays in sight when Try opens under it', async () => {
  const files = { 'a.yaml': 'graphs: {G: {nodes: {go: {kind: start, then: done}, done: exit}}}' };
  const { page } = await openEditor({ files, viewport: { width: 1366, height: 720 } });
  const node = page.locator('[data-node]').first();
  await node.click();
  await page.getByRole('tab', { name: 'Try' }).click();
  const bottomOf = async (part: typeof node) => part.evaluate((element) => element.getBoundingClientRect().bottom);
  await expect.poll(async () => (await bottomOf(page.locator('#panel-graph'))) - (await bottomOf(node))).toBeGreaterThan(20);
});

test('names stay text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const editor = await openEditor({ files: { [`${name}.yaml`]: `effects:\n  ${name}: {}\nabilities:\n  A:\n    steps:\n      apply: ${name}\n${name}: 1\n`, '__proto__/constructor.yaml': 'constructor: {__proto__: 1}' } });
  const { page } = editor;
  await page.locator('.problems li', { hasText: `'${name}'` }).first().waitFor();
  await page.locator('.cm-line', { hasText: 'apply' }).click();
  await page.keyboard.press('Control+i');
  await page.locator('.text-help', { hasText: name }).waitFor();
  await page.keyboard.press('Control+p');
  await page.getByRole('option', { name: `${name} effects` }).waitFor();
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test('a narrow window keeps every control in view', async () => {
  const editor = await openEditor({ copy: 'examples/level', viewport: { width: 640, height: 700 }, dark: true });
  await editor.setText(`${await editor.text()}oops: 1\n`);
  await editor.page.getByText("no key 'oops'").waitFor();
  await editor.screenshot('narrow');
  const save = await editor.page.getByRole('button', { name: 'Save', exact: true }).boundingBox();
  expect(save!.x + save!.width).toBeLessThanOrEqual(640);
});
