// node build.js [FOLDER] builds the page, by default where build/gaskit finds it. It fetches the
// packages of the lock file if they are not there, and does nothing if the page is up to date.
import { execSync } from 'node:child_process';
import console from 'node:console';
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

const here = dirname(fileURLToPath(import.meta.url));
const page = resolve(process.argv[2] ?? join(here, '../build/editor/page'));
process.chdir(here);

const SOURCES = ['src', '../src/report/page', 'index.html', 'package-lock.json', 'vite.config.ts', 'build.js'];
const INSTALLED = 'node_modules/.installed-lock.json';
/** Is written last, so that its time is that of a whole page. */
const LICENCES = join(page, 'licences.txt');

const lock = fs.readFileSync('package-lock.json', 'utf8');

function lastChangeOf(path) {
  const found = fs.statSync(path, { throwIfNoEntry: false });
  const inside = found?.isDirectory() ? fs.readdirSync(path).map((name) => lastChangeOf(join(path, name))) : [];
  return Math.max(found?.mtimeMs ?? 0, ...inside);
}

function licencesOfBundledPackages() {
  const bundled = Object.entries(JSON.parse(lock).packages).filter(([path, { dev }]) => path && !dev && fs.existsSync(path));
  return bundled.map(([path, { version, license }]) => {
    const file = fs.readdirSync(path).find((name) => /^licen[cs]e/i.test(name));
    const text = file ? fs.readFileSync(join(path, file), 'utf8') : license;
    return `==== ${path.split('node_modules/').at(-1)} ${version}\n\n${text}\n`;
  });
}

if (!fs.existsSync(INSTALLED) || fs.readFileSync(INSTALLED, 'utf8') !== lock) {
  console.error('Fetching the editor’s packages with npm');
  execSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', { stdio: ['ignore', 2, 2] });
  fs.writeFileSync(INSTALLED, lock);
}
if (Math.max(...SOURCES.map(lastChangeOf)) >= lastChangeOf(LICENCES)) {
  const { build } = await import('vite');
  // Vite empties the folder first, so it must not be just any.
  if (fs.existsSync(page) && fs.readdirSync(page).some((name) => !['assets', 'index.html', 'licences.txt'].includes(name))) {
    throw new Error(`${page} holds something other than the editor's page`);
  }
  await build({ logLevel: 'warn', build: { outDir: page } });
  fs.writeFileSync(LICENCES, licencesOfBundledPackages().join('\n'));
}
