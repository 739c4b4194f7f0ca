// What to offer for an option: the names in the content that would suit it.
import { entriesOf, get, isSameName, itemsOf, textOf, type Value } from '../yaml/values';
import { isBuiltIn, isEvent, type OptionInfo } from './catalogue';
import { namesIn, type Graph } from './graph';

/** The key of a file that holds definitions of a sort, as "effect". */
export const sectionOf = (sort: string): string => sort.replaceAll(' ', '_').replace(/y$/, 'ie') + 's';

const keysOf = (value: Value | undefined): string[] =>
  value?.type === 'map' ? value.entries.map(({ key }) => key) : namesIn(value);

/** An int serves as a float, and an actor as a list. */
function suits(variable: string, option: OptionInfo): boolean {
  if (option.type === variable || option.type === 'any') return true;
  if (option.isWritten) return option.type === 'actor' && variable === 'actors';
  return (option.type === 'float' && variable === 'int') || (option.type === 'actors' && variable === 'actor');
}

function actorsIn(roots: (Value | undefined)[], graph: Graph): string[] {
  const spawned = graph.nodes
    .filter((node) => isBuiltIn(node.kind, 'spawn'))
    .map((node) => textOf(get(node.entry.value, 'name')));
  const expected = roots.flatMap((root) => [
    ...namesIn(get(root, 'graphs', graph.name, 'actors')),
    ...keysOf(get(root, 'scenario', 'actors')),
  ]);
  return ['$instigator', '$originator', '$owner', ...spawned, ...expected];
}

function definitionsFor(roots: (Value | undefined)[], graph: Graph, option: OptionInfo): string[] {
  if (option.of === 'attribute')
    return roots.flatMap((root) => entriesOf(get(root, 'attribute_sets')).flatMap(({ value }) => keysOf(value)));
  const defined = roots.flatMap((root) => keysOf(get(root, sectionOf(option.of ?? ''))));
  // Some names are declared by their use, as a remote event's is.
  const used = graph.nodes.flatMap((node) => {
    const twin = node.kind?.options.find((each) => each.of === option.of && isSameName(each.name, option.name));
    return twin ? itemsOf(get(node.entry.value, twin.name)).map(textOf) : [];
  });
  return [...defined, ...used];
}

function namesFor(roots: (Value | undefined)[], graph: Graph, option: OptionInfo): string[] {
  if (option.isWritten) return [];
  switch (option.type) {
    case 'definition':
      return definitionsFor(roots, graph, option);
    case 'tag':
    case 'condition':
      return roots.flatMap((root) => keysOf(get(root, 'tags')));
    case 'actor':
    case 'actors':
      return actorsIn(roots, graph);
    case 'event':
      return graph.nodes.filter((node) => isEvent(node.kind)).map((node) => node.name);
    case 'float':
    case 'int':
      return ['$value'];
    default:
      return [];
  }
}

export function suggest(roots: (Value | undefined)[], graph: Graph, option: OptionInfo): string[] {
  const variables = graph.variables
    .filter((variable) => suits(variable.type, option))
    .map((variable) => `$${variable.name}`);
  return [...new Set([...variables, ...namesFor(roots, graph, option)])].filter(Boolean);
}
