// What may be typed at the cursor.
import { YAMLMap } from 'yaml';
import { fold } from '../../store/definitions';
import type { Range } from '../../store/documents';
import type { Schema } from '../../store/schema';
import { ACTORS, formOf, FUNCTIONS, openCall, SIGNAL_WORDS, WORDS, type FormulaWord } from './formulas';
import { kindsOfKeys, meaningAt, pinsOf, type Game, type Meaning } from './meaning';
import { follow, keysOf, keysOffered, shapesOf, wordsOffered, type KeyOffer, type Offer, type Shape } from './shapes';
import { CURSOR, typingAt, type Step, type Typing } from './spot';
import { localsOf, type Named } from './symbols';

export interface Choice extends Offer {
  type: 'key' | 'word' | 'name' | 'function';
  /** What replaces the typed text, if not the name. `|` is where the cursor goes. */
  insert?: string;
  /** Higher comes first. */
  boost?: number;
  symbol?: Named;
}

export interface Choices {
  from: number;
  choices: Choice[];
  /** The scalar, if YAML would split it at a comma. It needs quotes before it gets one. */
  unquoted?: Range;
}

const NAME_CHARACTERS = /[\p{L}\p{M}\p{N}_.$]*$/u;

function nameChoice(symbol: Named, boost = 0): Choice {
  return { type: 'name', name: symbol.name, title: symbol.kind, description: symbol.about, symbol, boost };
}

function formulaChoice(word: FormulaWord): Choice {
  const { name, description, parameters } = word;
  if (!parameters) return { type: 'word', name, description, boost: name.includes('.') ? -2 : 0 };
  return { type: 'function', name, title: formOf(word).slice(name.length), description, insert: `${name}(|)`, boost: -1 };
}

function keyChoice({ opens, required, ...offer }: KeyOffer, form: 'block' | 'flow' | 'braces' | 'bare', indent = ''): Choice {
  const inserts = {
    bare: offer.name,
    braces: `{${offer.name}: |}`,
    flow: `${offer.name}: |`,
    block: opens ? `${offer.name}:\n${indent}  ${opens === 'list' ? '- ' : ''}|` : `${offer.name}: |`,
  };
  return { ...offer, type: 'key', insert: inserts[form], boost: required ? 2 : 0 };
}

const ofKinds = (symbols: Named[], kinds: string[]) => symbols.filter(({ kind }) => kinds.includes(kind));

/** The node of a graph that a trail leads into, or one of its neighbours. */
function nodeOf(trail: Step[], name = trail[3]?.key): unknown {
  return trail[3]?.from.get(name, true);
}

/** `owner` is the key whose value the map is. */
function keysOfMap(game: Game, shapes: Shape[], owner: string | undefined): KeyOffer[] {
  const names = ofKinds(game.symbols, kindsOfKeys(shapes, owner));
  return [...keysOffered(shapes), ...names.map(({ name, kind }) => ({ name, title: kind, required: false }))];
}

function keyChoices(game: Game, typing: Typing, offset: number): Choice[] {
  const { trail, start } = typing;
  const { text } = game.doc;
  const map = trail.at(-1)!.from;
  const { parent } = follow(game.schema, trail);
  const offers = keysOfMap(game, parent, trail.at(-2)?.key);
  if (trail.length === 6 && meaningAt(game.schema, trail).isWire && !keysOf(map).includes('to')) {
    offers.push(...[...pinsOf(game.schema, nodeOf(trail), 'x-outputs'), 'to'].map((name) => ({ name, title: 'output', required: false })));
  }
  const hasColon = /^[^\s:,{}[\]]*:/.test(text.slice(offset, offset + 200));
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start - 1) - 1 || 0);
  const form = map.flow ? 'flow' : 'block';
  const present = keysOf(map);
  return offers.filter(({ name }) => !present.includes(name)).map((offer) => keyChoice(offer, hasColon ? 'bare' : form, start ? indent : ''));
}

/** In a formula, a name with a space or a sign goes in double quotes. */
function inFormula(choice: Choice): Choice {
  return NAME_CHARACTERS.exec(choice.name)!.index ? { ...choice, insert: `"${choice.name}"` } : choice;
}

function formulaChoices(symbols: Named[], meaning: Meaning, typed: string, offset: number): Choices {
  const word = NAME_CHARACTERS.exec(typed)![0];
  const names = (kinds: string[], boost = 0) => ofKinds(symbols, kinds).map((symbol) => inFormula(nameChoice(symbol, boost)));
  const owner = /^(event\.source|event\.target|[^.]+)\./i.exec(word)?.[1] ?? '';
  const isActor = ACTORS.some(({ name }) => name === fold(owner)) || owner.startsWith('$');
  if (isActor || fold(owner) === 'caller') {
    return { from: offset - word.length + owner.length + 1, choices: names([isActor ? 'attribute' : 'tag']) };
  }
  const from = offset - word.length;
  const call = openCall(typed);
  const parameters = call?.word.parameters?.slice(call.argument) ?? [];
  // The actor may be left out, so the parameter after it may come first.
  const wanted = parameters.slice(0, parameters[0] === 'actor' ? 2 : 1);
  const actors = ACTORS.map(formulaChoice);
  if (wanted.some((kind) => ['tag', 'effect', 'ability', 'curve', 'team', 'attribute'].includes(kind))) {
    return { from, choices: [...names(wanted.filter((kind) => kind !== 'actor'), 1), ...(['actor', 'attribute'].includes(wanted[0]) ? actors : [])] };
  }
  const own = meaning.isOption ? ['number'] : ['number', 'variable', 'local'];
  const choices = [
    ...names(own, 2),
    ...names(['attribute', 'formula', ...meaning.kinds], 1),
    ...(meaning.isCondition ? names(['tag', 'condition'], 1) : []),
    ...actors,
    ...[...WORDS, ...FUNCTIONS].map(formulaChoice),
  ];
  return { from, choices };
}

function wireChoices(schema: Schema, trail: Step[], symbols: Named[]): Choice[] {
  return ofKinds(symbols, ['node']).flatMap((node) => {
    const inputs = pinsOf(schema, nodeOf(trail, node.name), 'x-inputs').slice(1);
    const others = inputs.map((pin): Choice => ({ type: 'name', name: `${node.name}.${pin}`, title: 'input', boost: -1 }));
    return [{ type: 'name', name: node.name, title: 'node' }, ...others];
  });
}

function pathChoices({ doc, paths }: Game): Choice[] {
  const folders = doc.path.split('/').slice(0, -1);
  return paths.filter((path) => path !== doc.path).map((path) => {
    const names = path.split('/');
    const shared = [...folders, null].findIndex((folder, i) => folder !== names[i]);
    return { type: 'name', name: '../'.repeat(folders.length - shared) + names.slice(shared).join('/'), title: 'file' };
  });
}

function valueChoices(game: Game, trail: Step[], start: number, offset: number, offersMaps: boolean): Choices {
  const meaning = meaningAt(game.schema, trail);
  const typed = game.doc.text.slice(start, offset);
  // The tree was parsed from a part of the text, so the places of its locals are of no use.
  const locals = localsOf(trail, game.doc.path).map(({ kind, name }) => ({ kind, name }));
  const symbols = [...locals, ...game.symbols];
  const variables = ofKinds(locals, ['variable']).map((one) => nameChoice({ ...one, name: `$${one.name}` }, 1));
  const signals = meaning.isOption ? [...variables, ...SIGNAL_WORDS.map((word) => ({ ...formulaChoice(word), boost: -3 }))] : [];
  const words = wordsOffered(meaning.shapes).map((offer): Choice => ({ ...offer, type: 'word', boost: 3 }));

  if (meaning.isFormula) {
    const { from, choices } = formulaChoices(symbols, meaning, typed, offset);
    const isAfterDot = game.doc.text[from - 1] === '.';
    return { from, choices: [...(from === start ? words : []), ...choices, ...(isAfterDot ? [] : signals)] };
  }
  const choices = [...words, ...(meaning.isOpen ? game.symbols : ofKinds(symbols, meaning.kinds)).map((one) => nameChoice(one))];
  if (meaning.isWire) choices.push(...wireChoices(game.schema, trail, symbols));
  else if (meaning.isPath) choices.push(...pathChoices(game));
  else if (offersMaps && !meaning.kinds.length) {
    const shapes = follow(game.schema, trail).schemas.flatMap((one) => shapesOf(game.schema, one, new YAMLMap()));
    choices.push(...keysOfMap(game, shapes, trail.at(-1)?.key).map((offer) => keyChoice(offer, 'braces')));
  }
  // One text may hold several names, with commas between.
  return { from: offset - typed.split(',').at(-1)!.trimStart().length, choices: [...choices, ...signals] };
}

export function choicesAt(game: Game, offset: number): Choices | undefined {
  const typing = typingAt(game.doc.text, offset);
  if (!typing) return undefined;
  const { trail, start } = typing;
  let found: Choices;
  if (!typing.isKey) {
    found = valueChoices(game, trail, start, offset, typing.scalar.type === 'PLAIN');
  } else {
    const values = typing.mayBeValue ? valueChoices(game, trail.slice(0, -1), start, offset, false) : undefined;
    const keys = keyChoices(game, typing, offset);
    found = values && values.from !== start ? values : { from: start, choices: [...keys, ...(values?.choices ?? [])] };
  }
  const seen = new Set<string>();
  const isNew = ({ type, name }: Choice) => seen.size < seen.add(`${type} ${fold(name)}`).size;
  const splits = typing.scalar.type === 'PLAIN' && trail.at(-1)?.from.flow;
  const unquoted = splits ? { from: start, to: start + typing.scalar.source!.length - CURSOR.length } : undefined;
  return { from: found.from, choices: found.choices.filter(isNew), unquoted };
}
