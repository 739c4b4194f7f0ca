// The kinds of node, with their pins and options, as `gaskit schema` gives them.
import { fold } from '../yaml/values';

export interface OptionInfo {
  name: string;
  /** A gas_type, in lower case. */
  type: string;
  /** What sort of definition it names, as "effect". */
  of?: string;
  isList: boolean;
  /** It is a variable that the node writes. */
  isWritten: boolean;
  isRequired: boolean;
  choices?: string[];
  /** What it takes, in words. */
  takes: string;
  help: string;
  unit?: string;
  fallback?: string;
}

export interface Kind {
  /** As a file writes it. */
  name: string;
  /** With its prefix, as "gas.gate". A game's kind may have the short name. */
  fullName: string;
  category: string;
  help: string;
  inputs: string[];
  outputs: string[];
  /** Inputs that come after those that an option names. */
  lastInputs: string[];
  options: OptionInfo[];
  isLatent: boolean;
  isAction: boolean;
  isGames: boolean;
}

export interface Catalogue {
  kinds: Kind[];
  find: (name: string) => Kind | undefined;
  /** The keys of some other sort of map, as "volume", for their help and their choices. */
  keysOf: (sort: string) => OptionInfo[];
}

interface Schema {
  title?: string;
  description?: string;
  enum?: string[];
  anyOf?: Schema[];
  required?: string[];
  properties?: Record<string, Schema | boolean>;
  definitions?: Record<string, Schema>;
  'x-name'?: string;
  'x-category'?: string;
  'x-inputs'?: string;
  'x-outputs'?: string;
  'x-last-inputs'?: string;
  'x-action'?: string;
  'x-latent'?: boolean;
  'x-game'?: boolean;
  'x-type'?: string;
  'x-of'?: string;
  'x-list'?: boolean;
  'x-written'?: boolean;
  'x-unit'?: string;
  'x-default'?: string;
}

export const GAMES_CATEGORY = 'Your game';

/** The items of a list with commas. */
export const splitList = (names = ''): string[] =>
  names
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);

function optionsOf(owner: Schema | undefined): OptionInfo[] {
  return Object.entries(owner?.properties ?? {}).flatMap(([name, key]) =>
    typeof key === 'boolean' || key.title === undefined
      ? []
      : {
          name,
          type: key['x-type'] ?? 'string',
          of: key['x-of'],
          isList: key['x-list'] === true,
          isWritten: key['x-written'] === true,
          isRequired: owner?.required?.includes(name) === true,
          choices: key.enum ?? key.anyOf?.[0]?.enum,
          takes: key.title,
          help: key.description?.replace(/(^|\n\n)(Unit|Default): .*/g, '') ?? '',
          unit: key['x-unit'],
          fallback: key['x-default'],
        },
  );
}

function kindOf(schema: Schema): Kind {
  const isGames = schema['x-game'] === true;
  const isAction = schema['x-action'] !== undefined;
  return {
    name: schema.title ?? '',
    fullName: schema['x-name'] ?? '',
    category: (isGames && isAction ? undefined : schema['x-category']) ?? GAMES_CATEGORY,
    help: schema.description ?? '',
    inputs: splitList(schema['x-inputs']),
    outputs: splitList(schema['x-outputs']),
    lastInputs: splitList(schema['x-last-inputs']),
    options: optionsOf(schema),
    isLatent: schema['x-latent'] === true,
    isAction,
    isGames,
  };
}

export function readCatalogue(schema: object): Catalogue {
  const definitions = (schema as Schema).definitions ?? {};
  const kinds = Object.values(definitions)
    .filter((each) => each['x-inputs'] !== undefined)
    .map(kindOf);
  const byName = new Map(
    kinds.flatMap((kind) => [[fold(kind.fullName), kind] as const, [fold(kind.name), kind] as const]),
  );
  return {
    kinds,
    find: (name) => byName.get(fold(name.trim())),
    keysOf: (sort) => optionsOf(definitions[sort]?.anyOf?.[0] ?? definitions[sort]),
  };
}

/** The kinds that give a graph its structure. A game's kind that takes one's short name is not that kind. */
export const isBuiltIn = (
  kind: Kind | undefined,
  name: 'subgraph' | 'entry' | 'exit' | 'timeline' | 'log' | 'spawn',
): boolean => kind?.fullName === `gas.${name}`;

export const isEvent = (kind: Kind | undefined): boolean => kind?.category === 'Events';
export const isCondition = (kind: Kind | undefined): boolean => kind?.category === 'Conditions';

/** Those that have every word, the likeliest first: by name, then by heading, pins and options, and then by help. */
export function searchKinds<T extends { name: string; kind: Kind }>(items: readonly T[], query: string): T[] {
  const words = query
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean);
  if (!words.length) return [...items];
  const ranked = items.flatMap((item) => {
    const { kind } = item;
    const name = item.name.toLowerCase();
    const parts = [
      kind.name,
      kind.category,
      ...kind.inputs,
      ...kind.outputs,
      ...kind.options.map((option) => option.name),
    ]
      .join(' ')
      .toLowerCase();
    const rankOf = (word: string) =>
      [
        name.startsWith(word),
        name.includes(word),
        parts.includes(word),
        kind.help.toLowerCase().includes(word),
      ].indexOf(true);
    const ranks = words.map(rankOf);
    if (ranks.includes(-1)) return [];
    return { item, rank: name === words.join('_') ? -1 : ranks.reduce((sum, rank) => sum + rank) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
