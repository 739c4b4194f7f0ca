// The command and its guards, with requests that no page of ours would send.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILD, makeFolder, startCommand, startServer } from './harness';

interface Sent {
  path?: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
}

/** Sends the path and the headers as they are, which fetch would not. */
function send(address: string, { body, ...rest }: Sent = {}) {
  const { port, pathname } = new URL(address);
  return new Promise<{ status: number; text: string; headers: Record<string, unknown> }>((resolve, reject) => {
    const sent = request({ host: '127.0.0.1', port, path: pathname, agent: false, ...rest }, async (reply) => {
      resolve({ status: reply.statusCode!, headers: reply.headers, text: Buffer.concat(await reply.toArray()).toString() });
    });
    sent.on('error', reject).end(body);
  });
}

async function call(address: string, name: string, body: object) {
  const { status, text } = await send(`${address}api/${name}`, { method: 'POST', body: JSON.stringify(body) });
  return { ...JSON.parse(text), status };
}

const bytes = btoa('tags: [New]\n');
const pathsOf = async (address: string) => (await call(address, 'files', {})).files.map((file: { path: string }) => file.path).sort();
const versionOf = async (address: string, path: string) =>
  (await call(address, 'files', {})).files.find((file: { path: string }) => file.path === path).version as string;

test('a request needs the token, which is new at each start', async () => {
  const { address } = await startServer();
  const token = new URL(address).pathname;
  expect(token).toMatch(/^\/[0-9a-f]{32}\/$/);
  expect(new URL((await startServer()).address).pathname).not.toBe(token);
  const page = await send(address);
  expect(page.status).toBe(200);
  expect(page.headers['content-security-policy']).toContain("default-src 'self'");
  expect(page.headers['referrer-policy']).toBe('no-referrer');
  const nearly = token.replace(/.\/$/, (end) => (end === '0/' ? '1/' : '0/'));
  for (const path of ['/', '/index.html', '/api/files', nearly, `${nearly}api/files`, token.slice(0, -2), `${token}../api/files`]) {
    for (const method of ['GET', 'POST', 'OPTIONS']) {
      const reply = await send(address, { path, method });
      expect(reply.status, `${method} ${path}`).toBe(403);
      expect(JSON.stringify(reply)).not.toContain(token);
    }
  }
});

test('another Host or Origin is refused, token and all', async () => {
  const { address } = await startServer();
  const port = Number(new URL(address).port);
  const statusWith = async (headers: Record<string, string>) => (await send(`${address}api/files`, { method: 'POST', body: '{}', headers })).status;
  expect(await statusWith({ Host: `localhost:${port}`, Origin: `http://localhost:${port}` })).toBe(200);
  for (const host of [`site.invalid:${port}`, `127.0.0.1.site.invalid:${port}`, `127.0.0.1:${port}.invalid`, `127.0.0.1:${port - 1}`, '127.0.0.1']) {
    expect(await statusWith({ Host: host }), host).toBeGreaterThanOrEqual(400);
    expect(await statusWith({ Origin: `http://${host}` }), host).toBe(403);
  }
  for (const Origin of ['null', '', `https://127.0.0.1:${port}`]) expect(await statusWith({ Origin }), Origin).toBe(403);
  const preflight = await send(address, { method: 'OPTIONS', headers: { Origin: 'http://site.invalid', 'Access-Control-Request-Method': 'POST' } });
  expect(preflight.headers['access-control-allow-origin']).toBeUndefined();
});

test.runIf(fs.existsSync('/proc/net/tcp'))('it listens on loopback alone', async () => {
  const port = Number(new URL((await startServer()).address).port).toString(16).toUpperCase().padStart(4, '0');
  const tables = ['/proc/net/tcp', '/proc/net/tcp6'].filter((path) => fs.existsSync(path)).map((path) => fs.readFileSync(path, 'utf8'));
  const listeners = [...tables.join('').matchAll(new RegExp(`: (\\w+):${port} \\w+:0000 0A`, 'g'))];
  expect(listeners.map((match) => match[1])).toEqual(['0100007F']);
});

test('the browser is given an address that works once, and not the token', async () => {
  const opener = '#!/bin/sh\nprintf %s "$1" >"$0.new" && mv "$0.new" "$0.said"\n';
  const { folder, read } = makeFolder({ files: { 'xdg-open': opener } });
  fs.chmodSync(join(folder, 'xdg-open'), 0o755);
  const { address } = await startCommand([folder, '--port=0'], { PATH: `${folder}:${process.env.PATH}` });
  await expect.poll(() => fs.existsSync(join(folder, 'xdg-open.said'))).toBe(true);
  const invitation = read('xdg-open.said');
  expect(invitation).not.toContain(new URL(address).pathname);
  expect((await send(invitation)).headers.location).toBe(new URL(address).pathname);
  expect((await send(invitation)).status).toBe(403);
});

test('nothing but the page is served as a file', async () => {
  const { address } = await startServer({ files: { 'a.yaml': 'tags: [A]' } });
  const token = new URL(address).pathname;
  for (const path of ['a.yaml', '../../gaskit', '%2e%2e/%2e%2e/gaskit', '..%5c..%5cgaskit', 'assets', 'assets/..%2f..%2f..%2fgaskit']) {
    expect((await send(address, { path: token + path })).status, path).toBeGreaterThanOrEqual(400);
  }
  expect((await send(`${address}a.yaml`, { method: 'PUT' })).status).toBe(405);
});

/** A folder with things in it and beside it that are not the editor's to touch. */
async function startAmongSecrets() {
  const secret = 'SECRET: 1\n';
  const server = await startServer({ files: { 'a.yaml': 'tags: [A]\n', 'notes.txt': secret, '.git/x.yaml': secret, '../out.yaml': secret, '../content2/b.yaml': secret } });
  const link = (name: string, target: string) => fs.symlinkSync(target, join(server.folder, name));
  link('link.yaml', '../out.yaml');
  link('up', '..');
  link('text.yaml', 'notes.txt');
  link('dangling.yaml', '../made.yaml');
  link('loop.yaml', 'loop.yaml');
  link('same.yaml', 'a.yaml');
  spawnSync('mkfifo', [join(server.folder, 'pipe.yaml')]);
  const outside = join(server.folder, '../out.yaml');
  const paths = ['../out.yaml', outside, '../content2/b.yaml', 'link.yaml', 'up/out.yaml', 'up\\out.yaml', 'x/../../out.yaml'];
  return { ...server, secret, paths: [...paths, 'notes.txt', 'text.yaml', '.git/x.yaml', 'dangling.yaml', 'loop.yaml', 'pipe.yaml'] };
}

test('only content under the folder is read, whatever a link or an include says', async () => {
  const { address, paths } = await startAmongSecrets();
  expect(await pathsOf(address)).toEqual(['a.yaml']);
  for (const path of paths) {
    const included = await call(address, 'check', { paths: ['a.yaml'], unsaved: { 'a.yaml': `include: '${path}'` } });
    expect(included.problems, path).toEqual([expect.objectContaining({ path: 'a.yaml', message: expect.stringContaining('the editor reads') })]);
    expect(JSON.stringify(await call(address, 'check', { paths: [path] })), path).not.toContain('SECRET');
  }
  const linked = await call(address, 'check', { paths: ['b.yaml'], unsaved: { 'b.yaml': 'include: same.yaml', 'a.yaml': 'oops: 1' } });
  expect(linked.problems).toEqual([expect.objectContaining({ path: 'a.yaml', message: expect.stringContaining('oops') })]);
});

test('only content under the folder is written', async () => {
  const { address, folder, paths, read, secret, write } = await startAmongSecrets();
  write('twin.yaml', secret);
  const known = await versionOf(address, 'twin.yaml');
  const before = fs.readdirSync(folder);
  for (const path of [...paths, 'up/new/made.yaml', 'run.sh', 'made.yaml\0.sh', '', 'a.yaml/b.yaml']) {
    for (const version of [known, null]) expect([400, 403], path).toContain((await call(address, 'save', { path, bytes, version })).status);
  }
  expect(['../out.yaml', '../content2/b.yaml', 'notes.txt', '.git/x.yaml'].map(read)).toEqual(Array(4).fill(secret));
  expect(fs.readdirSync(folder)).toEqual(before);
  expect(fs.readdirSync(join(folder, '..')).sort()).toEqual(['content', 'content2', 'out.yaml']);
});

test('given a file, it shows and writes only that and what it loads', async () => {
  const { address, write } = await startServer({ path: 'a.yaml', files: { 'a.yaml': 'include: in/b.yaml', 'in/b.yaml': 'tags: [B]', 'c.yaml': 'tags: [B]' } });
  expect(await pathsOf(address)).toEqual(['a.yaml', 'in/b.yaml']);
  const version = await versionOf(address, 'in/b.yaml');
  expect((await call(address, 'save', { path: 'c.yaml', bytes, version })).status).toBe(403);
  expect((await call(address, 'save', { path: 'new.yaml', bytes })).status).toBe(403);
  expect((await call(address, 'save', { path: 'in/b.yaml', bytes, version })).status).toBe(200);
  write('a.yaml', 'include: [in/b.yaml, c.yaml]');
  expect(await pathsOf(address)).toContain('c.yaml');
});

test('a save replaces the version that was seen, in one step, and no other', async () => {
  const { address, folder, read, write } = await startServer({ files: { 'a.yaml': 'one' } });
  const path = 'a.yaml';
  const old = await versionOf(address, path);
  const { atime, mtime } = fs.statSync(join(folder, path));
  write(path, 'two');
  fs.utimesSync(join(folder, path), atime, mtime);
  for (const version of [old, null]) expect((await call(address, 'save', { path, bytes, version })).status).toBe(409);
  expect(read(path)).toBe('two');

  const version = await versionOf(address, path);
  fs.chmodSync(join(folder, path), 0o444);
  expect((await call(address, 'save', { path, bytes, version })).error).toBe('a.yaml is read-only');
  fs.chmodSync(join(folder, path), 0o640);
  const reader = fs.openSync(join(folder, path), 'r');
  const rivals = await Promise.all(['a', 'b', 'c', 'd'].map((text) => call(address, 'save', { path, bytes: btoa(text), version })));
  expect(rivals.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  expect(read(path)).toBe('abcd'[rivals.findIndex(({ status }) => status === 200)]);
  expect(fs.readFileSync(reader, 'utf8')).toBe('two');
  fs.closeSync(reader);
  expect(fs.statSync(join(folder, path)).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(folder)).toEqual([path]);
});

test('a bad request gets a reason, and the server goes on', async () => {
  const { address, write } = await startServer();
  for (const body of ['', '[]', '{"paths":', '['.repeat(10_000), '{"paths":[1]}', '{"path":"a.yaml","bytes":"*"}']) {
    for (const name of ['check', 'save']) {
      const { status, text } = await send(`${address}api/${name}`, { method: 'POST', body });
      expect([status, typeof JSON.parse(text).error], body.slice(0, 30)).toEqual([400, 'string']);
    }
  }
  const deep = `abilities: {A: {steps: ${'{if: true, then: '.repeat(55)}{wait: "${'('.repeat(60)}1${')'.repeat(60)}"}${'}'.repeat(57)}`;
  for (const text of [deep, '['.repeat(10_000)]) {
    expect((await call(address, 'check', { paths: ['a.json'], unsaved: { 'a.json': text } })).status).toBe(200);
    expect((await call(address, 'check', { paths: ['a.yaml'], unsaved: { 'a.yaml': text } })).status).toBe(200);
  }
  write('big.json', Buffer.alloc(9 << 20));
  expect((await call(address, 'files', { stamps: 3 })).files).toEqual([expect.objectContaining({ fault: expect.stringContaining('8 MiB') })]);
});

test('bad usage is explained', async () => {
  const { address, folder } = await startServer({ files: { 'notes.txt': '' } });
  const refusal = (...args: string[]) => {
    const { status, stderr } = spawnSync(join(BUILD, 'gaskit'), ['edit', '--no-open', ...args], { encoding: 'utf8', timeout: 20_000 });
    expect(status).toBe(2);
    return stderr;
  };
  expect(refusal(join(folder, 'nothing'))).toContain('No such file');
  expect(refusal(join(folder, 'notes.txt'))).toContain('not a folder or a content file');
  expect(refusal(folder, '--port', '70000')).toContain('--port takes a number');
  expect(refusal(folder, '--port', new URL(address).port)).toContain('is another program using it?');
});
