import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { makeFolder, openEditor, ROOT } from './harness';

const GAME = {
  'base.yaml': 'stock: combat\ninclude: tags.ini\neffects:\n  Burn:\n    duration: 3\n    grants_tags: State.Burning\n',
  'tags.ini': '[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag="State.Burning",DevComment="On fire")\n',
  'game.yaml': 'include: base.yaml\nabilities:\n  Fireball:\n    steps: [{apply: Burn}]\n',
};

/** Types, waits for that choice to be the first, and takes it. */
async function complete(page: Page, typed: string, choice: string) {
  await page.keyboard.type(typed);
  const chosen = page.locator('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected] .cm-completionLabel');
  await expect.poll(() => chosen.allInnerTexts()).toEqual([choice]);
  // CodeMirror takes no key for its list in the first 75 ms.
  await page.waitForTimeout(100);
  await page.keyboard.press('Enter');
}

async function putCursor(page: Page, before: string) {
  await page.keyboard.press('Control+f');
  await page.keyboard.type(before);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowLeft');
}

test('an ability is written by completion, with names from other files and from stock content', async () => {
  const editor = await openEditor({ files: GAME, open: 'game.yaml' });
  const { page } = editor;
  await page.getByText(/^No problems/).waitFor();
  await page.locator('.cm-content').press('Control+End');
  await page.keyboard.type('    ');
  await complete(page, 'blocked_b', 'blocked_by');
  await complete(page, 'State.B', 'State.Burning');
  await page.keyboard.press('Enter');
  await complete(page, 'cos', 'cost');
  await complete(page, 'Heal', 'Health');
  await complete(page, 'cla', 'clamp');
  await complete(page, 'owner.Pow', 'Power');
  await page.keyboard.type(', 1, le');
  await page.locator('.cm-completionInfo').waitFor();
  await editor.screenshot('completion');
  await complete(page, '', 'level');
  expect(await editor.text()).toBe(`${GAME['game.yaml']}    blocked_by: State.Burning\n    cost: {Health: "clamp(owner.Power, 1, level)"}`);
  await page.locator('.problems[aria-busy=false]').getByText(/^No problems/).waitFor();
});

test('an unsaved change in one file is an error in another, which its suggestion mends', async () => {
  const editor = await openEditor({ files: GAME, open: 'base.yaml', dark: true });
  const { page } = editor;
  await editor.setText(GAME['base.yaml'].replace('Burn:', 'Burns:'));
  await page.getByRole('button', { name: /effect 'Burn' is not defined.*game\.yaml:4/ }).click();
  expect(await page.locator('.cm-lintRange-error').allInnerTexts()).toEqual(['Burn']);
  await page.locator('.cm-lintRange-error').hover();
  await page.getByRole('button', { name: /Use Burns/ }).waitFor();
  await editor.screenshot('problem');
  await page.keyboard.press('Control+.');
  await page.getByText(/^No problems/).waitFor();
  expect(editor.read('base.yaml')).toBe(GAME['base.yaml']);
  await editor.save();
  expect(editor.read('game.yaml')).toContain('{apply: Burns}');
});

test('files that share names with no include can be checked as one game', async () => {
  const { page } = await openEditor({ files: { ...GAME, 'game.yaml': GAME['game.yaml'].replace('include: base.yaml', '') } });
  await page.getByText("effect 'Burn' is not defined").waitFor();
  await page.getByLabel('Check all files as one game').check();
  await page.getByText(/^No problems/).waitFor();
  await page.reload();
  await page.getByText(/^No problems/).waitFor();
});

test('a name is explained, F12 goes to it across files, and Back returns', async () => {
  const editor = await openEditor({ files: GAME, open: 'game.yaml' });
  const { page } = editor;
  const selected = () => page.evaluate(() => `${window.gaskit.currentDoc()!.path} ${getSelection()}`);
  await page.getByText(/^No problems/).waitFor();
  await page.locator('.cm-content').focus();
  await putCursor(page, 'Burn');
  await page.keyboard.press('Control+i');
  await page.locator('.text-help', { hasText: 'duration: 3' }).waitFor();
  await editor.screenshot('help');
  await page.keyboard.press('F12');
  await expect.poll(selected).toBe('base.yaml Burn');
  await putCursor(page, 'State.');
  await expect.poll(() => page.keyboard.press('F12').then(selected)).toBe('tags.ini State.Burning');
  await page.goBack();
  await page.goBack();
  await expect.poll(selected).toBe('game.yaml ');
  await page.keyboard.type('X');
  expect(await editor.text()).toContain('{apply: XBurn}');
});

test('with the plugin, the names of C code are checked and offered', async () => {
  const library = join(makeFolder({}).folder, 'game.so');
  execFileSync('cc', ['-shared', '-fPIC', `-I${ROOT}/include`, join(ROOT, 'examples/plugin/plugin.c'), '-o', library]);
  const editor = await openEditor({ copy: 'examples/plugin', args: ['--plugin', library] });
  await editor.page.getByText(/^No problems/).waitFor();
  await editor.setText((await editor.text()).replace('{swap: Health}', '{swp: Health}'));
  await editor.page.getByRole('button', { name: /^Error.*did you mean 'swap'/ }).click();
  await complete(editor.page, 'swa', 'swap');
  expect(await editor.text()).toContain('{swap: Health}');
  await editor.page.getByText(/^No problems/).waitFor();
});

test('with no plugin, an unknown action is a warning until the user says that it is C', async () => {
  const { page } = await openEditor({ copy: 'examples/plugin' });
  await page.getByRole('button', { name: /^Warning.*action 'swap' is not defined/ }).waitFor();
  await page.getByLabel('for the game’s C').check();
  await page.getByText(/^No problems/).waitFor();
});

test('a new line after a key with no value is indented', async () => {
  const editor = await openEditor({ files: { 'a.yaml': 'abilities:\n  Bash: {cooldown: 1}\n  Smite:\n  Zap:\n    steps:\n      - wait: # how long\n' } });
  await editor.page.locator('.cm-content').focus();
  for (const key of ['Control+End', 'ArrowLeft', 'Enter', '1', 'Control+Home', 'ArrowDown', 'ArrowDown', 'End', 'Enter', '2']) await editor.page.keyboard.press(key);
  expect(await editor.text()).toBe('abilities:\n  Bash: {cooldown: 1}\n  Smite:\n    2\n  Zap:\n    steps:\n      - wait: # how long\n          1\n');
});
