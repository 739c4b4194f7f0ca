// A file's bytes to the text that is edited, and back in the form that they came in.
import { diff } from '@codemirror/merge';

export interface Form {
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be';
  mark: boolean;
  /** The end of each line of the text, in order. */
  ends: string[];
}

export interface Decoded {
  /** With `\n` line ends, and no byte order mark. */
  text: string;
  form: Form;
  /** False if the bytes are in some other encoding, so that saving the text would damage them. */
  exact: boolean;
}

export const EMPTY: Decoded = { text: '', form: { encoding: 'utf-8', mark: false, ends: [] }, exact: true };

const LINE_END = /\r\n|\r|\n/g;

function encodingOf(bytes: Uint8Array): Form['encoding'] {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return 'utf-8';
}

export function decode(bytes: Uint8Array): Decoded {
  const encoding = encodingOf(bytes);
  let exact = true;
  let whole: string;
  try {
    whole = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    whole = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
    exact = false;
  }
  const mark = whole.startsWith('\ufeff');
  const form = { encoding, mark, ends: whole.match(LINE_END) ?? [] };
  return { text: whole.slice(Number(mark)).replace(LINE_END, '\n'), form, exact };
}

/** The line end that most of the file has. */
export function usualEnd({ ends }: Form): string {
  const count = (end: string) => ends.filter((other) => other === end).length;
  return ['\r\n', '\r'].reduce((best, end) => (count(end) > count(best) ? end : best), '\n');
}

/** Each line end that was there already stays as it was, and a new one is of the usual kind. */
function withLineEnds(text: string, old: Decoded): string {
  const usual = usualEnd(old.form);
  if (old.form.ends.every((end) => end === usual)) return text.replaceAll('\n', usual);
  let result = '';
  let line = 0;
  let at = 0;
  const keepUpTo = (to: number) => (result += old.text.slice(at, to).replace(/\n/g, () => old.form.ends[line++]));
  for (const change of diff(old.text, text, { timeout: 1000 })) {
    keepUpTo(change.fromA);
    line += old.text.slice(change.fromA, change.toA).split('\n').length - 1;
    result += text.slice(change.fromB, change.toB).replaceAll('\n', usual);
    at = change.toA;
  }
  keepUpTo(old.text.length);
  // A lone CR that has come to stand before a lone LF would make one line end of two.
  return result.replace(LINE_END, '\n') === text ? result : text.replaceAll('\n', usual);
}

/** The bytes of a new text for the file that `old` was read from. */
export function encode(text: string, old: Decoded): Uint8Array {
  const whole = (old.form.mark ? '\ufeff' : '') + withLineEnds(text, old);
  if (old.form.encoding === 'utf-8') return new TextEncoder().encode(whole);
  const units = new DataView(new ArrayBuffer(2 * whole.length));
  for (let i = 0; i < whole.length; i++) units.setUint16(2 * i, whole.charCodeAt(i), old.form.encoding === 'utf-16le');
  return new Uint8Array(units.buffer);
}

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let i = 0; i < bytes.length; i += 8192) binary += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(binary);
}

export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
