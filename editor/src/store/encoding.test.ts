import { expect, test } from 'vitest';
import { decode, encode, fromBase64, toBase64 } from './encoding';

const utf8 = (text: string) => new Uint8Array(Buffer.from(text));
const edited = (bytes: Uint8Array, change: (text: string) => string) => encode(change(decode(bytes).text), decode(bytes));

test('a new line in a CRLF file with a mark ends as the others do', () => {
  const old = utf8('\ufeff화염: 1\r\nb: 2');
  expect(decode(old).text).toBe('화염: 1\nb: 2');
  expect(edited(old, (text) => `${text}\nc: 3\n`)).toEqual(utf8('\ufeff화염: 1\r\nb: 2\r\nc: 3\r\n'));
});

test('in a file with mixed line ends, each old line keeps its own', () => {
  const old = utf8('a: 1\r\nb: 2\nc: 3\r\nd: 4\n e: 5\r\n');
  expect(edited(old, (text) => text.replace('c: 3', 'c: 33\nx: 0'))).toEqual(utf8('a: 1\r\nb: 2\nc: 33\r\nx: 0\r\nd: 4\n e: 5\r\n'));
});

test('UTF-16 stays so, in either order of bytes', () => {
  const little = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const bytesOf of [little, (text: string) => little(text).swap16()]) {
    expect(edited(bytesOf('불: 🔥\r\n'), (text) => `${text}b\n`)).toEqual(new Uint8Array(bytesOf('불: 🔥\r\nb\r\n')));
  }
});

test('bytes in another encoding are known for it', () => {
  expect(decode(Uint8Array.of(0x23, 0xc7, 0xd1)).exact).toBe(false);
  expect(decode(Uint8Array.of(0xff, 0xfe, 0x41)).exact).toBe(false);
});

test('any text comes back as its own bytes, and any edit of it reads back as edited', () => {
  const PIECES = ['a', '한', '🔥', ' ', '\n', '\r\n', '\r', '\0'];
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  for (let round = 0; round < 2000; round++) {
    const bytes = utf8((random(2) ? '\ufeff' : '') + Array.from({ length: random(20) }, () => PIECES[random(8)]).join(''));
    const old = decode(fromBase64(toBase64(bytes)));
    expect(encode(old.text, old)).toEqual(bytes);
    const characters = [...old.text];
    characters.splice(random(20), random(4), ['', '\n', 'b\n\n'][random(3)]);
    expect(decode(encode(characters.join(''), old)).text).toBe(characters.join(''));
  }
});
