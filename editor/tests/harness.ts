// Starts `gaskit edit` on a folder of a test's own, and opens it in headless Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), '../..');
export const BUILD = process.env.GASKIT_BUILD ?? join(ROOT, 'build');

export interface ServerOptions {
  files?: Record<string, string | Uint8Array>;
  /** A folder of the project to start from, as 'examples/level'. */
  copy?: string;
  /** What to edit, in the test's folder: all of it. */
  path?: string;
  args?: string[];
}

export interface EditorOptions extends ServerOptions {
  open?: string;
  panel?: string;
  dark?: boolean;
  viewport?: { width: number; height: number };
}

/** Runs the command until the test ends, or it is stopped. Gives the address that it prints. */
export async function startCommand(args: string[], env: NodeJS.ProcessEnv = {}) {
  // A test must not attach to a game that its developer is playing.
  const games = { GASKIT_GAMES: join(BUILD, 'editor/no-games') };
  const child = spawn(join(BUILD, 'gaskit'), ['edit', ...args], { env: { ...games, ...process.env, ...env } });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const closed = once(child, 'close');
  const stop = async () => {
    child.kill();
    return (await closed)[0] as number | null;
  };
  onTestFinished(async () => expect(await stop(), errors).toBe(0));
  const [address] = await Promise.race([once(createInterface(child.stdout), 'line'), closed]);
  if (typeof address !== 'string') throw new Error(`gaskit edit has not started: ${errors}`);
  return { address, stop };
}

/** The folder has a parent of its own, for files that must be out of the editor's reach. */
export function makeFolder({ files = {}, copy }: ServerOptions) {
  const outside = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'gaskit-editor-')));
  const folder = join(outside, 'content');
  onTestFinished(() => fs.rmSync(outside, { recursive: true, force: true }));
  fs.mkdirSync(folder);
  if (copy) fs.cpSync(join(ROOT, copy), folder, { recursive: true });
  const read = (path: string) => fs.readFileSync(join(folder, path), 'utf8');
  const write = (path: string, data: string | Uint8Array) => {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), data);
  };
  for (const [path, data] of Object.entries(files)) write(path, data);
  return { folder, read, write };
}

export async function startServer(options: ServerOptions = {}) {
  const disk = makeFolder(options);
  const path = join(disk.folder, options.path ?? '');
  return { ...disk, ...(await startCommand([path, '--no-open', '--port', '0', ...(options.args ?? [])])) };
}

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const places = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) => folders.map((one) => join(one, name)));
  const found = process.env.CHROMIUM ?? places.find((place) => fs.existsSync(place));
  if (!found) throw new Error('Install Chromium, or set CHROMIUM to its path.');
  return found;
}

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A page whose errors, and whose requests to anywhere but this machine, fail the test. */
export async function newPage({ dark, viewport = { width: 1440, height: 900 } }: EditorOptions = {}) {
  browser ??= chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  const context = await (await browser).newContext({ viewport, colorScheme: dark ? 'dark' : 'light' });
  context.setDefaultTimeout(60_000);
  const faults: string[] = [];
  context.on('weberror', (event) => faults.push(event.error().stack ?? event.error().message));
  context.on('request', (request) => /^(http:\/\/127\.0\.0\.1:|data:|blob:|file:)/.test(request.url()) || faults.push(request.url()));
  context.on('console', (message) => {
    // The browser also logs each refusal that the page goes on to explain.
    const isRefusal = message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !isRefusal) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

export async function openEditor(options: EditorOptions = {}) {
  const server = await startServer(options);
  const page = await newPage(options);
  const asked = Object.entries({ file: options.open, panel: options.panel }).filter(([, value]) => value);
  await page.goto(`${server.address}#${new URLSearchParams(asked as string[][])}`);
  await page.locator('.header').waitFor();
  return {
    ...server,
    page,
    /** Of the open file, saved or not. */
    text: () => page.evaluate(() => window.gaskit.currentDoc()?.text ?? ''),
    setText: (insert: string) =>
      page.evaluate((insert) => {
        const { path, text } = window.gaskit.currentDoc()!;
        window.gaskit.edit(path, [{ from: 0, to: text.length, insert }]);
      }, insert),
    async save() {
      await page.keyboard.press('Control+s');
      await page.locator('.header').getByRole('button', { name: 'Saved' }).waitFor();
    },
    screenshot: (name: string) => page.screenshot({ path: join(BUILD, 'editor/shots', `${name}.png`) }),
  };
}

export type Editor = Awaited<ReturnType<typeof openEditor>>;
