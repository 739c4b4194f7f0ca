// Everything that has a name in a game, by the library's word for its kind.
import { isMap, isScalar, isSeq, visit } from 'yaml';
import { cachedByDoc, definitionsIn, entriesOf, nameOf, type Definition } from '../../store/definitions';
import type { Doc } from '../../store/documents';
import { parsed } from '../../store/yaml';
import { CURSOR, type Step } from './spot';

export interface Named {
  kind: string;
  name: string;
  /** An attribute's, with its set in front. */
  fullName?: string;
  about?: string;
  /** Where it is written, if it is in a YAML file. */
  place?: Pick<Definition, 'path' | 'from' | 'to' | 'end'>;
}

const KINDS_OF_SECTIONS: Record<string, string> = { abilities: 'ability', constants: 'formula' };

const kindOfSection = (section: string) => KINDS_OF_SECTIONS[section] ?? section.replace(/s$/, '').replace('_', ' ');

const named = (kind: string) => (place: Definition): Named => ({ kind, name: place.name, place });

/** The names in a list, or in a text with commas, or the keys of a map. */
function listed(node: unknown, path: string): Definition[] {
  if (isSeq(node)) return node.items.flatMap((item) => listed(item, path));
  if (!isScalar(node) || !node.range) return entriesOf(node, '', path);
  const [from, to] = node.range;
  const names = nameOf(node).split(',').map((name) => name.trim());
  return names.filter(Boolean).map((name) => ({ section: '', name, path, from, to, end: to }));
}

/** Declaring `State.Stunned` declares `State` too. */
function withParents(tag: Definition): Named[] {
  const segments = tag.name.split('.');
  return segments.map((_, i) => ({ kind: 'tag', name: segments.slice(0, segments.length - i).join('.'), place: tag }));
}

export const symbolsIn: (doc: Doc) => Named[] = cachedByDoc((doc) => {
  const { path } = doc;
  const at = (...keys: string[]) => keys.reduce<unknown>((node, key) => (isMap(node) ? node.get(key, true) : undefined), parsed(doc).contents);
  const attributes = entriesOf(at('attribute_sets'), '', path).flatMap((set) =>
    entriesOf(set.value, '', path).map((one) => ({ ...named('attribute')(one), fullName: `${set.name}.${one.name}` })),
  );
  return [
    ...definitionsIn(doc).map((one) => named(kindOfSection(one.section))(one)),
    ...attributes,
    ...listed(at('tags'), path).flatMap(withParents),
    ...listed(at('clocks'), path).map(named('clock')),
    ...listed(at('inputs'), path).map(named('input')),
    ...entriesOf(at('scenario', 'actors'), '', path).map(named('actor')),
  ];
});

/** The keys whose own keys are names for the rest of a definition to use. */
const KINDS_OF_LOCALS: Record<string, string> = { nodes: 'node', variables: 'variable', numbers: 'number', let: 'local', groups: 'part' };

/** The names that belong to the definition that a trail leads into. Their places are in that tree. */
export function localsOf(trail: Step[], path: string): Named[] {
  const locals: Named[] = [];
  if (trail.length < 3) return locals;
  visit(trail[2].from, {
    Pair(_, { key, value }) {
      const word = isScalar(key) ? nameOf(key) : '';
      if (Object.hasOwn(KINDS_OF_LOCALS, word)) locals.push(...entriesOf(value, '', path).map(named(KINDS_OF_LOCALS[word])));
      if (word === 'name' && isScalar(value)) locals.push(...listed(value, path).map(named('part')));
      if (word === 'random' || word === 'note_place' || word === 'remember') locals.push(...listed(value, path).map(named('local')));
    },
  });
  return locals.filter(({ name }) => !name.includes(CURSOR));
}
