// The page and the disk: saving, changes made outside, and unsaved work.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openEditor, startCommand, type Editor } from './harness';

async function typeAtEnd({ page }: Editor, text: string) {
  await page.locator('.cm-content').focus();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText(text);
}

test('a file keeps its mark, its line ends and its Korean', async () => {
  const editor = await openEditor({ files: { '마법/화염 구.yaml': '\ufefftags: [상태.화상]\r\n# 끝\r\n' } });
  await editor.page.getByText('UTF-8 with BOM · CRLF').waitFor();
  await typeAtEnd(editor, 'effects:\n  불: {duration: 1, grants_tags: 상태.화상}\n');
  await editor.save();
  expect(editor.read('마법/화염 구.yaml')).toBe('\ufefftags: [상태.화상]\r\n# 끝\r\neffects:\r\n  불: {duration: 1, grants_tags: 상태.화상}\r\n');
  await editor.page.getByText(/^No problems/).waitFor();
});

test('a file in another encoding is shown, and cannot be damaged', async () => {
  const editor = await openEditor({ files: { 'a.yaml': Buffer.from('# caf\xe9\ntags: [A]\n', 'latin1') } });
  await editor.page.getByText('It is not UTF-8 or UTF-16').waitFor();
  await typeAtEnd(editor, 'x');
  expect(await editor.text()).toBe('# caf\ufffd\ntags: [A]\n');
});

test('the page follows files that change, come and go', async () => {
  const editor = await openEditor({ files: { 'a.yaml': 'tags: [A]\n', 'b.yaml': '' } });
  editor.write('a.yaml', 'tags: [B]\n');
  editor.write('c.yaml', '');
  fs.rmSync(join(editor.folder, 'b.yaml'));
  await expect.poll(editor.text).toBe('tags: [B]\n');
  await expect.poll(() => editor.page.getByRole('tree', { name: 'Files' }).getByRole('treeitem').allInnerTexts()).toEqual(['a.yaml', 'c.yaml']);

  fs.rmSync(join(editor.folder, 'a.yaml'));
  await editor.page.getByRole('button', { name: 'Save it again' }).click();
  await expect.poll(() => fs.existsSync(join(editor.folder, 'a.yaml')) && editor.read('a.yaml')).toBe('tags: [B]\n');
});

test('a change made outside, under unsaved text, loses neither', async () => {
  const editor = await openEditor({ files: { 'a.yaml': 'tags: [A]\n' } });
  const { page } = editor;
  await typeAtEnd(editor, '# mine\n');
  editor.write('a.yaml', 'tags: [Theirs]\n');
  await page.keyboard.press('Control+s');
  await page.getByText('a.yaml is not saved').waitFor();
  await page.locator('.cm-deletedChunk', { hasText: 'Theirs' }).waitFor();
  await editor.screenshot('conflict');
  await page.reload();
  await page.getByRole('button', { name: 'Use the disk’s', exact: true }).click();
  expect([await editor.text(), editor.read('a.yaml')]).toEqual(['tags: [Theirs]\n', 'tags: [Theirs]\n']);

  await page.getByRole('button', { name: 'Undo' }).click();
  expect(await editor.text()).toBe('tags: [A]\n# mine\n');
  await page.locator('.cm-deletedChunk', { hasText: 'Theirs' }).waitFor();
  editor.write('a.yaml', 'tags: [Again]\n');
  await page.locator('.cm-deletedChunk', { hasText: 'Again' }).waitFor();
  await page.getByRole('button', { name: 'Save mine over it' }).click();
  await expect.poll(() => editor.read('a.yaml')).toBe('tags: [A]\n# mine\n');
});

test('changes to different lines, inside and outside, can both be kept', async () => {
  const editor = await openEditor({ files: { 'a.yaml': 'tags: [A]\r\nup: y\r\n' } });
  await typeAtEnd(editor, '# mine\n');
  editor.write('a.yaml', 'tags: [Theirs]\r\nup: y\r\n');
  await editor.page.reload();
  await editor.page.getByRole('button', { name: 'Keep both' }).click();
  await editor.save();
  expect(editor.read('a.yaml')).toBe('tags: [Theirs]\r\nup: y\r\n# mine\r\n');
});

test('a conflict shows its first difference, and steps through the rest', async () => {
  const lines = Array.from({ length: 300 }, (_, i) => `# line ${i}\n`).join('');
  const editor = await openEditor({ files: { 'a.yaml': lines } });
  const { page } = editor;
  const isInView = (text: string) =>
    page.locator('.cm-scroller').evaluate((scroller, text) => {
      const { top, bottom } = scroller.getBoundingClientRect();
      const line = [...scroller.querySelectorAll('.cm-line, .cm-deletedChunk')].find((one) => one.textContent?.includes(text))?.getBoundingClientRect();
      return line !== undefined && line.top >= top && line.bottom <= bottom;
    }, text);
  await typeAtEnd(editor, '# mine');
  editor.write('a.yaml', lines.replace('line 100', 'theirs'));
  await expect.poll(() => isInView('theirs')).toBe(true);
  await editor.screenshot('differences');
  await page.getByRole('button', { name: 'Difference 1 of 2' }).click();
  await expect.poll(() => isInView('mine')).toBe(true);
  await page.getByRole('button', { name: 'Difference 2 of 2' }).waitFor();
});

test('undo and a save never take back what was changed outside', async () => {
  const editor = await openEditor({ files: { 'a.yaml': 'tags: [A]\nup: y\n' } });
  await typeAtEnd(editor, '# mine\n');
  await editor.save();
  editor.write('a.yaml', 'tags: [Theirs]\nup: y\n# mine\n');
  await expect.poll(editor.text).toContain('Theirs');
  await editor.page.keyboard.press('Control+z');
  editor.write('a.yaml', 'tags: [Again]\nup: y\n# mine\n');
  await editor.page.getByRole('button', { name: 'Keep both' }).click();
  await editor.page.keyboard.press('Control+z');
  await editor.save();
  expect(editor.read('a.yaml')).toBe('tags: [Again]\nup: y\n');
});

test('unsaved work survives a reload at once, and a new start of the command', async () => {
  const editor = await openEditor({ files: { 'a.yaml': '', 'b.yaml': 'tags: [B]\n' }, open: 'b.yaml' });
  await typeAtEnd(editor, '# kept');
  await editor.page.reload();
  await expect.poll(editor.text).toBe('tags: [B]\n# kept');

  expect(await editor.stop()).toBe(0);
  await editor.page.getByText('gaskit edit is not running. Your unsaved').waitFor();
  const { address } = await startCommand([editor.folder, '--no-open', '--port', new URL(editor.address).port]);
  const tab = await editor.page.context().newPage();
  await editor.page.close();
  await tab.goto(address);
  await tab.getByRole('button', { name: 'Save', exact: true }).click();
  await tab.getByRole('button', { name: 'Saved' }).waitFor();
  expect(editor.read('b.yaml')).toBe('tags: [B]\n# kept');

  editor.write('b.yaml', 'tags: [Later]\n');
  await tab.reload();
  await tab.getByText('Later').first().waitFor();
  await tab.getByRole('button', { name: 'Saved' }).waitFor();
});

test('new files are made by keyboard, start without problems, and replace none', async () => {
  const editor = await openEditor();
  const { page } = editor;
  await page.getByText('No file is open').waitFor();
  for (const [name, starter] of [['spells', 0], ['levels/동굴', 1]] as const) {
    await page.keyboard.press('Alt+n');
    await page.getByLabel('Name').fill(name);
    await page.getByRole('radio').nth(starter).press('Space');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: `${name}.yaml` }).waitFor();
    expect(editor.read(`${name}.yaml`)).toContain('scenario:');
  }
  await page.getByText('No problems in 2 files').waitFor();
  await page.keyboard.press('Alt+n');
  await page.getByLabel('Name').fill('spells.yaml');
  await page.keyboard.press('Enter');
  await page.getByText('spells.yaml is there already').waitFor();
  await editor.screenshot('new-file');
});
