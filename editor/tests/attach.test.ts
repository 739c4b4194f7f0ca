// The whole path: the page, gaskit edit, and a game that is really running.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BUILD, ROOT, makeFolder, newPage, openEditor, type EditorOptions } from './harness';

const CROWD = `
tags: [State.Marked]
attribute_sets:
  Stats: {Health: 100}
effects:
  <i>Mark</i>: {duration: infinite, grants_tags: State.Marked}
abilities:
  Zap: {cooldown: 1, steps: commit}
`;
const MARKUP = '<img src=x onerror=alert(1)>';

/** It runs until it is stopped, or the test ends. */
function startGame(program: string, args: string[]) {
  const child = spawn(join(BUILD, program), args, { stdio: ['ignore', 'ignore', 'inherit'] });
  const closed = once(child, 'close');
  const stop = async () => {
    child.kill('SIGKILL');
    await closed;
  };
  onTestFinished(stop);
  return { stop };
}

/** The editor and the games of a test meet in a folder of their own. */
async function openAttach(options: EditorOptions) {
  const games = makeFolder({}).folder;
  vi.stubEnv('GASKIT_GAMES', games);
  const editor = await openEditor({ panel: 'attach', ...options });
  const { page } = editor;
  const panel = page.locator('#panel-attach');
  await panel.getByText('No game is running').waitFor();
  const button = (name: string) => panel.getByRole('button', { name, exact: true });
  return {
    ...editor,
    games,
    panel,
    button,
    choose: (name: string) => panel.getByRole('listbox', { name: 'Actors' }).getByRole('option', { name, exact: true }).click(),
    seconds: async () => parseFloat(await panel.locator('.attach-moment').innerText()),
    attribute: (name: string) => panel.locator('#attributes tr').filter({ hasText: new RegExp(`^${name}`) }),
    async pause() {
      await button('Pause').click();
      await button('Resume').waitFor();
    },
    async change(verb: string, subject: string, name: string) {
      const form = panel.getByRole('form', { name: 'Change the actor' });
      await form.getByLabel('Change', { exact: true }).selectOption(verb);
      await form.getByLabel(subject).fill(name);
      await page.keyboard.press('Enter');
    },
  };
}

async function openArena(options: EditorOptions = {}) {
  const args = ['--plugin', join(BUILD, 'examples/arena/arena-plugin.so')];
  // However slow the test is, the game must not end under it.
  const level = fs.readFileSync(join(ROOT, 'examples/arena/content/level.yaml'), 'utf8');
  const files = { 'level.yaml': level.replace('finish: end_game', 'finish: {kind: log, text: The end}') };
  const editor = await openAttach({ copy: 'examples/arena/content', files, open: 'fighters.yaml', args, ...options });
  const start = () => startGame('examples/arena/arena', ['--debug', '--frames', '100000', '--content', join(editor.folder, 'arena.yaml')]);
  return { ...editor, start, game: start() };
}

async function openCrowd(args: string[], options: EditorOptions = {}) {
  const editor = await openAttach({ files: { 'crowd.yaml': CROWD }, ...options });
  const start = () => startGame('tests/inspect/crowd', [join(editor.folder, 'crowd.yaml'), ...args]);
  return { ...editor, start, game: start() };
}

/** Asks the one running game, past the page. */
async function viewOfGame(games: string) {
  const { port, token } = JSON.parse(fs.readFileSync(join(games, fs.readdirSync(games)[0]), 'utf8'));
  return (await fetch(`http://127.0.0.1:${port}/${token}/ask`, { method: 'POST', body: 'view' })).json();
}

/** A view that is asked for after this has come, so the page shows the game as it now stands. */
async function nextViews(page: Page) {
  for (let i = 0; i < 3; i++) await page.waitForResponse('**/api/ask');
}

test('the arena is paused, stepped, changed, explained and scrubbed', async () => {
  const { page, panel, button, choose, seconds, attribute, pause, change, screenshot } = await openArena();
  await choose('Hero');
  await panel.locator('.line').nth(3).waitFor();
  await pause();
  await nextViews(page);
  const paused = await seconds();
  await nextViews(page);
  expect(await seconds()).toBe(paused);
  await page.keyboard.press('Shift+F10');
  await expect.poll(seconds).toBeCloseTo(paused + 10 / 60, 1);

  await attribute('Speed').click();
  await change('apply', 'Effect', 'Chil');
  await panel.getByRole('alert').getByText("did you mean 'Chill'?").waitFor();
  await change('apply', 'Effect', 'Chill');
  await panel.locator('#explanation').getByText('Chill').waitFor();
  await panel.getByRole('list', { name: 'Effects' }).getByText('2.50 s left').waitFor();
  await panel.locator('.line').getByText('Hero gets Chill').waitFor();
  await change('grant', 'Ability', 'Quake');
  await button('Revoke Quake').waitFor();
  await page.getByRole('tab', { name: 'Problems', exact: true }).waitFor();
  await screenshot('attach-actor');

  const slider = panel.getByRole('slider', { name: 'Frame' });
  await slider.press('ArrowLeft');
  await panel.getByText('1 frame ago').waitFor();
  expect(await panel.locator('#explanation').innerText()).not.toContain('Chill');
  expect(await button('Revoke Dash').isDisabled()).toBe(true);
  await slider.press('PageDown');
  await panel.getByText('frames ago').waitFor();
  await screenshot('attach-past');
  await button('Live').click();
  await slider.press('ArrowLeft');
  await panel.getByText('1 frame ago').waitFor();
  await change('grant', 'Ability', 'Quake');
  await page.getByText('goes to the live game').waitFor();
  await button('Remove Chill').click();
  await button('Remove Chill').waitFor({ state: 'detached' });
  await button('Resume').click();
  await expect.poll(seconds).toBeGreaterThan(paused + 1);
});

test('a breakpoint on a node or an ability stops the arena, and shows where', async () => {
  const { page, panel, button, pause, screenshot } = await openArena({ dark: true });
  await pause();
  await page.keyboard.press('Alt+Enter');
  await panel.getByRole('button', { name: /^Graphs/ }).click();
  await panel.getByText('Defeat the five sentries').waitFor();
  await button('Break on sweep').dispatchEvent('click');
  await button('Resume').click();
  await panel.getByText(/Breakpoint: Keep: sentry_dies.* -> sweep/).waitFor();
  expect(await button('Break on sweep').getAttribute('aria-pressed')).toBe('true');
  await screenshot('attach-graph');

  await panel.getByRole('button', { name: /^Breakpoints/ }).click();
  await panel.getByText('1 hit').waitFor();
  await panel.getByLabel('Ability', { exact: true }).fill('bolt');
  await page.keyboard.press('Enter');
  await button('Clear Bolt').waitFor();
  await screenshot('attach-breakpoints');
  await button('Clear Keep: sweep').click();
  await button('Resume').click();
  await panel.getByText(/Breakpoint: (Hero|Mage) activates Bolt/).waitFor();
  await panel.getByRole('heading', { name: /Hero|Mage/ }).waitFor();
  await panel.getByRole('list', { name: 'Effects' }).getByText('0.88 s left').waitFor();
  await screenshot('attach-stopped');
});

test('a save reloads the arena, and a bad file leaves it running and says why', async () => {
  const { page, panel, button, choose, seconds, attribute, text, setText, save, read, write, screenshot } = await openArena();
  await choose('Mage');
  const good = await text();
  await setText(good.replace('max: MaxMana}', 'max: 7}'));
  await save();
  await panel.getByText('Reloaded.').waitFor();
  // The row's value changes between the press and the release.
  await attribute('Mana').click({ delay: 400 });
  await expect.poll(() => panel.locator('#explanation').innerText()).toMatch(/At most\D*7\b/);

  write('fighters.yaml', read('fighters.yaml').replace('max: 7}', 'max: MaxManna}'));
  await panel.getByRole('alert').getByText("did you mean 'MaxMana'?").waitFor();
  await screenshot('attach-bad-file');
  const before = await seconds();
  await expect.poll(seconds).toBeGreaterThan(before);
  expect(await panel.locator('#explanation').innerText()).toMatch(/At most\D*7\b/);
  await button('fighters.yaml:11').click();
  expect(await page.locator('.cm-activeLine').innerText()).toContain('MaxManna');

  await setText(good);
  await save();
  await expect.poll(() => panel.locator('#explanation').innerText()).toContain('MaxMana');
  expect(await panel.getByRole('alert').count()).toBe(0);
});

test('a game that has missed a save reloads when it is attached again', async () => {
  const { panel, button, choose, attribute, pause, text, setText, save, screenshot } = await openArena();
  await button('Detach').click();
  await setText((await text()).replace('max: MaxMana}', 'max: 7}'));
  await save();
  await panel.getByRole('button', { name: /^Attach to/ }).click();
  await panel.getByText('Reloaded.').waitFor();
  await choose('Mage');
  await attribute('Mana').click();
  await expect.poll(() => panel.locator('#explanation').innerText()).toMatch(/At most\D*7\b/);
  await pause();
  await button('Reload').click();
  await panel.getByText('The reload has cleared the log').waitFor();
  await screenshot('attach-again');
});

test('10,000 actors are found and changed by keyboard, and names stay text', async () => {
  const { page, panel, change, screenshot } = await openCrowd(['10000']);
  const heading = () => panel.getByRole('heading', { level: 2 }).innerText();
  const list = panel.getByRole('listbox', { name: 'Actors' });
  await panel.getByText('10,000 actors').waitFor();
  expect(await panel.getByLabel('Keep frames').isChecked()).toBe(false);
  await list.press('End');
  await expect.poll(heading).toBe('actor 10000');
  await list.press('ArrowUp');
  await list.press('ArrowUp');
  await expect.poll(heading).toBe('actor 9998');
  expect(await list.getByRole('option').count()).toBeLessThan(50);
  await change('apply', 'Effect', '<i>Mark</i>');
  await panel.locator('.line').getByText('actor 9998 gets <i>Mark</i>').waitFor();
  await screenshot('attach-crowd');

  await panel.getByLabel('Find actors').fill('state.marked');
  await panel.getByText('1 actor found').waitFor();
  await panel.getByLabel('Find actors').fill('img');
  await page.keyboard.press('Enter');
  await expect.poll(heading).toBe(MARKUP);
  await panel.locator('.line').getByText(`${MARKUP} activates Zap`).first().waitFor();
  expect(await panel.locator('img, b, i').count()).toBe(0);

  await panel.getByLabel('Keep frames').click();
  await expect.poll(() => panel.getByRole('slider').isEnabled()).toBe(true);
  await panel.getByRole('slider').press('Home');
  await panel.getByText(/frames? ago/).waitFor();
  await page.setViewportSize({ width: 800, height: 800 });
  await screenshot('attach-narrow');
});

test('a game that may only be watched goes on past a breakpoint, whose frame is shown', async () => {
  const { panel, button, choose, games, screenshot } = await openCrowd(['3', 'watch']);
  await choose(MARKUP);
  await panel.getByText('Only watching: the game has not set allow_control.').waitFor();
  expect(await button('Pause').isDisabled()).toBe(true);
  await button('Break on Zap').click();
  await panel.getByText(/frames ago/).waitFor();
  await panel.getByRole('list', { name: 'Effects' }).getByText(/0\.9\d s left/).waitFor();
  expect((await viewOfGame(games)).game.paused).toBe(false);
  await screenshot('attach-watching');
});

test('a game is not left paused by a page that is closed, or that falls silent', async () => {
  const { page, games, address, pause } = await openCrowd(['3']);
  await pause();
  expect((await viewOfGame(games)).game.paused).toBe(true);
  await page.goto('about:blank');
  // These views renew the game's three seconds, so only the page's last word can have resumed it.
  await expect.poll(async () => (await viewOfGame(games)).game.paused).toBe(false);

  const second = await newPage();
  await second.goto(`${address}#panel=attach`);
  await second.getByRole('button', { name: /^Breakpoints/ }).click();
  await second.getByLabel('Ability', { exact: true }).fill('Zap');
  await second.keyboard.press('Enter');
  await second.getByText('Breakpoint:').waitFor();
  const stopped = await viewOfGame(games);
  await second.context().setOffline(true);
  await second.getByRole('alert').getByText('gaskit edit is not running.').first().waitFor();
  await expect.poll(async () => (await viewOfGame(games)).time, { interval: 4000 }).toBeGreaterThan(stopped.time);
  // The page sets its breakpoint again, which the game has dropped.
  await second.context().setOffline(false);
  await expect.poll(async () => (await viewOfGame(games)).game.paused).toBe(true);
});

test('a game that has crashed is dropped, and its next run is attached with the same breakpoints', async () => {
  const { page, panel, button, game, start, games, screenshot } = await openCrowd(['3']);
  await panel.getByRole('button', { name: /^Breakpoints/ }).click();
  await panel.getByLabel('Ability', { exact: true }).fill('Zap');
  await page.keyboard.press('Enter');
  await button('Resume').waitFor();
  await game.stop();
  await panel.getByText('No game is running').waitFor();
  expect(fs.readdirSync(games)).toEqual([]);
  await screenshot('attach-none');
  start();
  await panel.getByText(`Breakpoint: ${MARKUP} activates Zap`).waitFor();

  await button('Detach').click();
  await expect.poll(async () => (await viewOfGame(games)).game.paused).toBe(false);
  start();
  await expect.poll(() => button('Attach to <b>Crowd</b>').count()).toBe(2);
  await button('Attach to <b>Crowd</b>').last().click();
  await panel.getByLabel('Game').waitFor();
});

test('the relay reaches only a game that is listed', async () => {
  const { address, games, panel } = await openCrowd(['3']);
  await panel.getByText('3 actors').waitFor();
  const [id] = fs.readdirSync(games);
  const ask = (body: object) => fetch(`${address}api/ask`, { method: 'POST', body: JSON.stringify(body) });
  expect((await (await ask({ game: id, request: 'view' })).json()).answer.game.actors).toBe(3);
  expect(await (await ask({ game: `../content/${id}`, request: 'view' })).json()).toEqual({ gone: true });
  // Nobody holds this copy, as with the file of a game that has crashed.
  fs.copyFileSync(join(games, id), join(games, 'gaskit-1-1.game'));
  expect(await (await ask({ game: 'gaskit-1-1.game', request: 'view' })).json()).toEqual({ gone: true });
  expect((await ask({ game: id, request: 'x'.repeat(9000) })).status).toBe(400);
  expect(await (await fetch(`${address}api/games`, { method: 'POST', body: '{}' })).json()).toEqual({ games: [{ id, name: '<b>Crowd</b>' }] });
});
