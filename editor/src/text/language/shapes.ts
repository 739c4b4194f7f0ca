// What the schema allows at a place in a file. It does not validate, since the library does that: it
// follows every branch that the text so far leaves open.
import { isMap, isScalar, isSeq, type YAMLMap } from 'yaml';
import { fold, nameOf } from '../../store/definitions';
import type { Schema } from '../../store/schema';
import { CURSOR, type Step } from './spot';

/** One of the schemas that hold at a place. Its `$ref` and its branches have been followed. */
export interface Shape extends Schema {
  /** It is one of several actions, and the map does not yet say which. */
  undecided?: boolean;
}

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;

function referredTo(root: Schema, reference: string): Schema {
  return reference.split('/').slice(1).reduce((at, name) => at[name] as Schema, root);
}

/** But for the one that is being typed. */
export function keysOf(node: unknown): string[] {
  const keys = isMap(node) ? node.items.flatMap(({ key }) => (isScalar(key) ? [nameOf(key)] : [])) : [];
  return keys.filter((key) => !key.includes(CURSOR));
}

function fitsType({ type }: Schema, node: unknown): boolean {
  const types = [type ?? []].flat();
  if (!types.length) return true;
  if (isMap(node)) return types.includes('object');
  if (isSeq(node)) return types.includes('array');
  return types.some((one) => one !== 'object' && one !== 'array' && one !== 'null');
}

/** The few keywords that the schema uses under an `if`. */
function holds(test: Schema, node: unknown): boolean {
  const keys = keysOf(node);
  const valueAt = (key: string) => (isMap(node) ? node.get(key, true) : undefined);
  return (
    fitsType(test, node) &&
    (test.const === undefined || (isScalar(node) && fold(nameOf(node)) === fold(String(test.const)))) &&
    (test.required ?? []).every((key) => keys.includes(key)) &&
    Object.entries(test.properties ?? {}).every(([key, inner]) => !keys.includes(key) || holds(inner, valueAt(key))) &&
    (!isSchema(test.not) || !holds(test.not, node)) &&
    (test.anyOf?.some((one) => holds(one, node)) ?? true)
  );
}

/** Of the actions that a step may be, those that its keys name. `if` may go with any of them. */
function narrowed(alternatives: Shape[], map: YAMLMap): Shape[] {
  const actions = alternatives.filter((one) => one.properties && one.required?.length && one.title === one.required[0]);
  if (actions.length < 2) return alternatives;
  const keys = keysOf(map);
  const named = actions.filter(({ title }) => keys.includes(title!));
  const exact = named.filter(({ properties }) => keys.every((key) => Object.hasOwn(properties!, key)));
  const chosen = exact.length ? exact : named;
  if (chosen.some(({ title }) => title !== 'if')) return chosen;
  return actions.map((action) => (chosen.includes(action) ? action : { ...action, undecided: true }));
}

export function shapesOf(root: Schema, schema: unknown, node: unknown): Shape[] {
  if (!isSchema(schema) || !fitsType(schema, node)) return [];
  const alternatives = [...(schema.anyOf ?? []), ...(schema.oneOf ?? [])].flatMap((one) => shapesOf(root, one, node));
  const parts = [
    schema.$ref && referredTo(root, schema.$ref),
    ...(schema.allOf ?? []),
    schema.if && (holds(schema.if, node) ? schema.then : schema.else),
  ];
  const rest = parts.flatMap((part) => shapesOf(root, part, node));
  return [schema, ...rest, ...(isMap(node) ? narrowed(alternatives, node) : alternatives)];
}

/** What the shapes of a map say of one key's value, before its own branches are followed. */
export function schemasOfKey(shapes: Shape[], key: string): Schema[] {
  const decided = shapes.filter((shape) => !shape.undecided);
  const named = decided.flatMap(({ properties }) => (properties && Object.hasOwn(properties, key) ? [properties[key]] : []));
  return (named.length ? named : decided.map((shape) => shape.additionalProperties)).filter(isSchema);
}

export interface Expected {
  /** The shapes of the collection that the last step is from. */
  parent: Shape[];
  /** The schemas of what that step leads to, and of the lists on the way there from the last key. */
  schemas: Schema[];
  lists: Shape[];
}

export function follow(root: Schema, trail: Step[]): Expected {
  let at: Expected = { parent: [], schemas: [root], lists: [] };
  for (const { from, key } of trail) {
    const parent = at.schemas.flatMap((schema) => shapesOf(root, schema, from));
    if (key === '<<') at = { ...at, parent };
    else if (key !== undefined) at = { parent, schemas: schemasOfKey(parent, key), lists: [] };
    else at = { parent, schemas: [...new Set(parent.map(({ items }) => items).filter(isSchema))], lists: [...at.lists, ...parent] };
  }
  return at;
}

export interface Offer {
  name: string;
  /** What it takes, as "seconds". */
  title?: string;
  description?: string;
}

export interface KeyOffer extends Offer {
  required: boolean;
  /** Its value is written on the lines below. */
  opens?: 'map' | 'list';
}

function opensOf({ title = '', type }: Schema): KeyOffer['opens'] {
  if (/^a list, each an? (step|script line)$/.test(title)) return 'list';
  return /^a (scenario|fight)$/.test(title) || (title.startsWith('a map, each') && type && !/ for |a cost$|expected/.test(title)) ? 'map' : undefined;
}

/** The keys that a map of these shapes may have. */
export function keysOffered(shapes: Shape[]): KeyOffer[] {
  const offers = new Map<string, KeyOffer>();
  const refused = new Set<string>();
  for (const shape of shapes) {
    for (const [name, value] of Object.entries(shape.properties ?? {}) as [string, Schema | boolean][]) {
      if (value === false) refused.add(name);
      if (!isSchema(value) || (shape.undecided && name !== shape.title)) continue;
      const isAction = name === shape.title && shape.description !== undefined;
      const description = isAction ? [shape.description, value.description].filter(Boolean).join('\n\n') : value.description;
      const required = !shape.undecided && shapes.some((one) => !one.undecided && one.properties && one.required?.includes(name));
      if (isAction || !offers.get(name)?.description) offers.set(name, { name, title: value.title, description, required, opens: opensOf(value) });
    }
    const names = shape.propertyNames as Schema | undefined;
    for (const name of names?.enum ?? []) offers.set(String(name), { name: String(name), required: false });
  }
  return [...offers.values()].filter(({ name }) => !refused.has(name));
}

/** The fixed words that a scalar of these shapes may be. */
export function wordsOffered(shapes: Shape[]): Offer[] {
  const offers = shapes.flatMap((shape): Offer[] => {
    if (typeof shape.const === 'string') return [{ name: shape.const, description: shape.description }];
    if (shape.$ref === '#/definitions/bool') return [{ name: 'true' }, { name: 'false' }];
    return (shape.enum ?? []).filter((word) => typeof word === 'string').map((name) => ({ name }));
  });
  return [...new Map(offers.map((offer) => [offer.name, offer])).values()];
}
