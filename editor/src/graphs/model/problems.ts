// Gives each of the library's problems to the node, the option or the variable that it is about.
import type { Problem } from '../../store/problems';
import { isWithin, spanOf, type Source, type Span } from '../yaml/source';
import { entriesOf, fold, get, isSameName } from '../yaml/values';
import type { Graph } from './graph';

export interface Remark {
  message: string;
  isWarning: boolean;
  /** Folded: the key inside the node, as "seconds", "with.size" or "then". Empty for the whole. */
  key: string;
}

export interface Remarks {
  ofNodes: Map<string, Remark[]>;
  /** About the graph as a whole, or its variables. */
  others: Remark[];
}

export function remarksOn(graph: Graph, path: string, source: Source, problems: readonly Problem[]): Remarks {
  const remarks: Remarks = { ofNodes: new Map(), others: [] };
  const whole = spanOf(
    source,
    entriesOf(get(source.root, 'graphs')).find(({ key }) => key === graph.name),
  );
  const spans = problems.length ? graph.nodes.map((node) => spanOf(source, node.entry)) : [];
  for (const problem of problems.filter((each) => each.path === path)) {
    // A key says where it is even while the text is changing. Mistakes in reading the file have only a place.
    const isNamed = problem.kind === 'graph' && problem.name !== null;
    const holds = (span?: Span) => isWithin(span, problem.from);
    if (isNamed ? !isSameName(problem.name ?? '', graph.name) : !holds(whole)) continue;
    const [section, name = '', ...rest] = (isNamed ? (problem.key ?? '') : '').split('.');
    const node = section
      ? section === 'nodes'
        ? graph.findNode(name)
        : undefined
      : graph.nodes[spans.findIndex(holds)];
    const prefix = node && problem.key ? problem.message.indexOf(`${problem.key}: `) : -1;
    const message = prefix < 0 ? problem.message : problem.message.slice(prefix + (problem.key ?? '').length + 2);
    const key = fold(rest.slice(0, rest[0] === 'with' ? 2 : 1).join('.')).replace(/\[\d+\]$/, '');
    const remark = { message, isWarning: problem.warning, key };
    if (node) remarks.ofNodes.set(node.name, [...(remarks.ofNodes.get(node.name) ?? []), remark]);
    else remarks.others.push(remark);
  }
  return remarks;
}
