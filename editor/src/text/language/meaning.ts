// What a scalar at some place stands for. The schema says so in the title of each key.
import { isMap, isScalar } from 'yaml';
import { nameOf } from '../../store/definitions';
import type { Doc } from '../../store/documents';
import type { Schema } from '../../store/schema';
import { follow, shapesOf, type Shape } from './shapes';
import type { Step } from './spot';
import type { Named } from './symbols';

/** What the help is worked out from. */
export interface Game {
  schema: Schema;
  doc: Doc;
  /** Those of the files that are loaded with this one, the nearest first, and the library's. */
  symbols: Named[];
  /** Every file's. */
  paths: string[];
}

export interface Meaning {
  shapes: Shape[];
  /** The kinds of thing that it may name. */
  kinds: string[];
  isFormula: boolean;
  isCondition: boolean;
  /** It is an option of a node, and may be a `$variable`. */
  isOption: boolean;
  isWire: boolean;
  isPath: boolean;
  /** It may name anything, as under `uses`. */
  isOpen: boolean;
}

export function kindOfTitle(title: unknown): string[] {
  if (typeof title !== 'string') return [];
  if (title === 'a tag' || title === 'tags') return ['tag'];
  if (title.startsWith("an actor's name") || title === 'actors') return ['actor'];
  const kind = /^(?!an? )([a-z ]+) names?$/.exec(title)?.[1];
  // The schema lists the kinds of node itself, and a `node` here is one of a graph.
  return kind && kind !== 'node' ? [kind] : [];
}

/** The kinds that the keys of a map of these shapes name, under the key `owner`. */
export function kindsOfKeys(shapes: Shape[], owner: string | undefined): string[] {
  return owner === 'caller' ? ['tag'] : shapes.flatMap((shape) => kindOfTitle(shape['x-key-title']));
}

const SOME_SCALAR = {};

export function meaningAt(schema: Schema, trail: Step[]): Meaning {
  const { parent, schemas, lists } = follow(schema, trail);
  const shapes = schemas.flatMap((one) => shapesOf(schema, one, SOME_SCALAR));
  const keys = trail.map(({ key }) => key).filter((key) => key !== undefined);
  const key = keys.at(-1);
  const titles = [...lists, ...shapes].flatMap(({ title }) => title ?? []);
  // The entries of a map under an action have no schema of their own.
  if (trail.length > 1 && !schemas.length) titles.push(...parent.flatMap(({ title }) => title?.replace('a map, each ', '') ?? []));
  const has = (pattern: RegExp) => titles.some((title) => pattern.test(title));

  const isOption = [...parent, ...lists].some((shape) => 'x-inputs' in shape || shape.pattern) || shapes.some(({ pattern }) => `${pattern}`.startsWith('^\\$'));
  const takesAnyText = isOption && shapes.some(({ type, pattern }) => type === 'string' && !pattern);
  const isWire = keys[0] === 'graphs' && keys[2] === 'nodes' && keys[4] === 'then' && key !== 'delay';
  const isPath = ['include', 'extends'].includes(keys[0] ?? '') && key !== 'interpolation';
  const kinds = titles.flatMap(kindOfTitle);
  if (key === 'team' || key === 'set_team') kinds.push('team');
  if (key === 'set' && has(/^text$/)) kinds.push('variable', 'local');
  if (key === 'event' && keys[0] === 'graphs') kinds.push('node');
  return {
    shapes,
    kinds: keys.length > 1 ? [...new Set(kinds)] : [],
    isFormula: takesAnyText || has(/formula|^a (named )?condition$|magnitude|^an actor$|^a place$/),
    isCondition: has(/^a (named )?condition$/),
    isOption: isOption || (keys[0] === 'graphs' && keys[4] === 'with'),
    isWire,
    isPath,
    isOpen: has(/^a named use$/),
  };
}

/** The pins of a node, as far as its kind alone says. */
export function pinsOf(schema: Schema, node: unknown, side: 'x-inputs' | 'x-outputs'): string[] {
  const kind = isMap(node) ? node.get('kind', true) : node;
  const name = isScalar(kind) ? nameOf(kind) : undefined;
  const options = Object.values(schema.definitions ?? {}).find((one) => side in one && one.title === name);
  return `${options?.[side] ?? ''}`.split(',').map((pin) => pin.trim()).filter((pin) => /^\w+$/.test(pin));
}
