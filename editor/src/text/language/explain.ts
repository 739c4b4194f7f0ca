// What the word at an offset means, and where it is defined.
import { fold, nameOf, resolvePath } from '../../store/definitions';
import type { Range } from '../../store/documents';
import { parsed } from '../../store/yaml';
import { ACTORS, formOf, FUNCTIONS, openCall, SIGNAL_WORDS, WORDS } from './formulas';
import { kindsOfKeys, meaningAt, type Game, type Meaning } from './meaning';
import { follow, keysOffered, wordsOffered, type Offer } from './shapes';
import { spotAt, type Spot } from './spot';
import { localsOf, type Named } from './symbols';

export interface Explanation extends Offer, Range {
  symbol?: Named;
}

/** Among the likely kinds first, in their order. With `orAny`, then among all the rest. */
function lookUp(symbols: Named[], name: string, kinds: string[], orAny: boolean): Named | undefined {
  const wanted = fold(name);
  const found = symbols.filter((one) => fold(one.name) === wanted || fold(one.fullName ?? '') === wanted);
  return kinds.flatMap((kind) => found.filter((one) => one.kind === kind))[0] ?? (orAny ? found[0] : undefined);
}

function ofSymbol(symbol: Named | undefined, range: Range): Explanation | undefined {
  return symbol && { name: symbol.fullName ?? symbol.name, title: symbol.kind, description: symbol.about, symbol, ...range };
}

/** The match that the offset touches, within a part of the text. */
function tokenAt(text: string, within: Range, offset: number, pattern: RegExp): (Range & { word: string }) | undefined {
  for (const match of text.slice(within.from, within.to).matchAll(pattern)) {
    const from = within.from + match.index;
    if (from <= offset && offset <= from + match[0].length) return { from, to: from + match[0].length, word: match[0] };
  }
  return undefined;
}

function explainKey(game: Game, { trail, scalar }: Spot, range: Range, symbols: Named[]): Explanation | undefined {
  const { parent } = follow(game.schema, trail);
  const name = nameOf(scalar);
  const offer = keysOffered(parent).find((one) => one.name === name);
  if (offer) return { ...offer, ...range };
  return ofSymbol(lookUp(symbols, name, kindsOfKeys(parent, trail.at(-2)?.key), false), range);
}

const IN_FORMULAS = ['local', 'number', 'variable', 'formula', 'attribute', 'condition', 'tag'];

function explainInFormula(text: string, within: Range, offset: number, symbols: Named[], meaning: Meaning): Explanation | undefined {
  const token = tokenAt(text, within, offset, /[\p{L}\p{M}\p{N}_.$]*"[^"]+"|[\p{L}\p{M}\p{N}_.$]+/gu);
  if (!token) return undefined;
  const { from, to } = token;
  const word = token.word.replaceAll('"', '');
  const isCall = /^\s*\(/.test(text.slice(to, within.to));
  const own = (name: string) => (isCall ? FUNCTIONS : [...ACTORS, ...WORDS, ...SIGNAL_WORDS]).find((one) => one.name === fold(name));
  const find = (name: string, range: Range, kinds: string[]): Explanation | undefined => {
    const known = own(name);
    const symbol = isCall && known ? undefined : lookUp(symbols, name.replace(/^\$/, ''), name[0] === '$' ? ['variable'] : kinds, !known);
    return ofSymbol(symbol, range) ?? (known && { name: formOf(known), description: known.description, ...range });
  };
  const whole = find(word, { from, to }, [...(openCall(text.slice(within.from, from))?.word.parameters ?? []), ...meaning.kinds, ...IN_FORMULAS]);
  const owner = /^(event\.(?:source|target|ability)|[^.]+)\./i.exec(word)?.[1];
  if (whole || !owner) return whole;
  const dot = from + owner.length;
  if (offset <= dot) return find(owner, { from, to: dot }, ['actor']);
  return find(word.slice(owner.length + 1), { from: dot + 1, to }, /^(caller|event(\.ability)?)$/i.test(owner) ? ['tag'] : ['attribute']);
}

function explainValue(game: Game, spot: Spot, range: Range, offset: number, symbols: Named[]): Explanation | undefined {
  const { doc } = game;
  const meaning = meaningAt(game.schema, spot.trail);
  const name = nameOf(spot.scalar);
  if (meaning.isPath) {
    const path = resolvePath(doc.path, name);
    return game.paths.includes(path) ? ofSymbol({ kind: 'file', name: path, place: { path, from: 0, to: 0, end: 0 } }, range) : undefined;
  }
  const word = wordsOffered(meaning.shapes).find((one) => one.name === name);
  if (word) return word.description ? { ...word, ...range } : undefined;
  if (meaning.isWire) return ofSymbol(lookUp(symbols, name, ['node'], false) ?? lookUp(symbols, name.replace(/\.[^.]*$/, ''), ['node'], false), range);
  if (meaning.isFormula || name.startsWith('$')) return explainInFormula(doc.text, range, offset, symbols, meaning);
  const item = tokenAt(doc.text, range, offset, /[^,\s]([^,]*[^,\s])?/g);
  const symbol = item && lookUp(symbols, item.word, meaning.kinds, !meaning.kinds.length);
  // A name explains nothing where it is itself defined.
  const isItself = symbol?.place?.path === doc.path && symbol.place.from === spot.scalar.range![0];
  return item && !isItself ? ofSymbol(symbol, { from: item.from, to: item.to }) : undefined;
}

export function explainAt(game: Game, offset: number): Explanation | undefined {
  const spot = spotAt(parsed(game.doc).contents, offset);
  if (!spot) return undefined;
  const quote = Number(spot.scalar.type?.startsWith('QUOTE') ?? false);
  const range = { from: spot.scalar.range![0] + quote, to: spot.scalar.range![1] - quote };
  const symbols = [...localsOf(spot.trail, game.doc.path), ...game.symbols];
  return spot.isKey ? explainKey(game, spot, range, symbols) : explainValue(game, spot, range, offset, symbols);
}
