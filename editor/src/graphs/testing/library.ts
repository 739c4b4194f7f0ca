// The real command, for tests of the model.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { readCatalogue } from '../model/catalogue';
import type { Kind } from '../model/catalogue';
import type { Context } from '../model/graph';
import { get } from '../yaml/values';
import type { Value } from '../yaml/values';

export const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const COMMAND = join(process.env.GASKIT_BUILD ?? join(ROOT, 'build'), 'gaskit');

export function gaskit(...words: string[]): string {
  return execFileSync(COMMAND, words, { encoding: 'utf8', maxBuffer: 1 << 26, stdio: 'pipe' });
}

export const catalogue = readCatalogue(JSON.parse(gaskit('schema')) as object);

export function must<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('a value that the test needs is missing');
  return value;
}

export const kindNamed = (name: string): Kind => must(catalogue.find(name));

export function contextOf(...roots: (Value | undefined)[]): Context {
  return { catalogue, find: (section, name) => roots.map((root) => get(root, section, name)).find(Boolean) };
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'gaskit-graphs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** All that the command prints, whether or not it succeeds. */
export function problemsOf(...words: string[]): string {
  const { stdout, stderr } = spawnSync(COMMAND, words, { encoding: 'utf8' });
  return stdout + stderr;
}
