// What the canvas, its keys and the details can ask for. Each command edits the file, and then chooses
// and shows whatever it has made.
import { filesLoadedWith } from '../store/definitions';
import type { Doc } from '../store/documents';
import type { Arrangement } from './canvas/arrangement';
import type { Drop, End } from './canvas/Canvas';
import { HEAD, toneOf } from './canvas/cards';
import type { Point } from './canvas/layout';
import { NOTHING, type Choice } from './canvas/useElements';
import { attempt, editFile, editFiles, rootsWith, sourceOf, type EditOptions } from './content';
import { KindHelp } from './details/Help';
import { isBuiltIn, isEvent, searchKinds, type Kind, type OptionInfo } from './model/catalogue';
import * as edits from './model/edits';
import { readGraph, type Context, type Graph, type GraphNode, type Wire } from './model/graph';
import * as references from './model/references';
import { suggest } from './model/suggestions';
import { matching, type Offer, type Question } from './Picker';
import { excerptOf } from './yaml/excerpts';
import { Refusal } from './yaml/rewrite';
import { entriesOf, fold, get, isSameName, name, type Value } from './yaml/values';

/** Where the focus should go, once an edit has been drawn. */
export type Focus = 'canvas' | 'name' | 'options' | 'required' | 'variable';

export interface Stage {
  doc: Doc;
  context: Context;
  graph: Graph;
  arrangement: Arrangement;
  choice: Choice;
  choose: (choice: Choice, focus?: Focus) => void;
  ask: (question: Question) => void;
  open: (node: string) => void;
  middle: () => Point | undefined;
}

/** The pin that a new node is to be wired to. */
interface Lead {
  node: GraphNode;
  pin: string;
  isOutput: boolean;
}

/** Nodes that have been copied, which any graph on this page can take. */
let clipboard: (edits.Copy & { at: Point | undefined })[] = [];

export type Commands = ReturnType<typeof commandsFor>;

export function commandsFor({ doc, context, graph, arrangement, choice, choose, ask, open, middle }: Stage) {
  const nodeNames = graph.nodes.map((node) => node.name);
  const variableNames = graph.variables.map((variable) => variable.name);
  const chosenNodes = choice.nodes.flatMap((each) => graph.findNode(each) ?? []);
  const chosenWires = graph.wires.filter((wire) => choice.wires.includes(wire.id));
  const apply = (edit: edits.Edit, options?: EditOptions) =>
    editFile(doc.path, edits.at(['graphs', graph.name], edit), options);
  const goTo = (node: string, focus: Focus = 'canvas') => choose({ nodes: [node], wires: [] }, focus);

  /** For an edit that may reach the files that are loaded with this one. */
  function applyEverywhere(edit: (isHome: boolean) => edits.Edit, reachesOthers = true) {
    const paths = reachesOthers ? filesLoadedWith(doc.path) : [doc.path];
    return editFiles(
      paths.map((path) => [path, edit(path === doc.path)]),
      { holdsAliases: true },
    );
  }

  // ---- Adding nodes ----

  /** The new node's pins may depend on its options, so its wire is worked out from the graph with the node in it. */
  function wireToNew(lead: Lead, added: string): edits.Edit {
    return (value) => {
      const node = readGraph(context, graph.name, value).findNode(added)!;
      const pin = (lead.isOutput ? node.inputs : node.outputs).at(0)?.name;
      if (pin === undefined) return value;
      return (
        lead.isOutput ? edits.connect(lead.node, lead.pin, node, pin) : edits.connect(node, pin, lead.node, lead.pin)
      )(value);
    };
  }

  function add(kind: Kind, held: string | undefined, at?: Point, lead?: Lead) {
    const added = edits.freeName(fold(held ?? kind.name.replace(/.*\./, '')).replace(/[./$,"]/g, '_'), nodeNames);
    const options: [string, Value][] = held === undefined ? [] : [['graph', name(held)]];
    if (!apply(edits.inOrder(edits.addNode(added, kind, options), ...(lead ? [wireToNew(lead, added)] : [])))) return;
    if (at) arrangement.move([[added, { x: at.x - (lead && !lead.isOutput ? 150 : 0), y: at.y - HEAD / 2 }]]);
    else arrangement.spot = middle();
    goTo(added, 'required');
  }

  /** Every kind, under its heading, and each other graph as a sub-graph. */
  function kindOffers(
    pick: (kind: Kind, held?: string) => void,
    suits: (kind: Kind) => boolean = () => true,
  ): Question['offers'] {
    const kinds = context.catalogue.kinds.filter(suits);
    const holder = kinds.find((kind) => isBuiltIn(kind, 'subgraph'));
    const graphs = new Set(rootsWith(doc).flatMap((root) => entriesOf(get(root, 'graphs')).map(({ key }) => key)));
    const groups = [...new Set([...kinds.filter((kind) => kind.isGames), ...kinds].map((kind) => kind.category))];
    const items = [
      ...groups.flatMap((group) =>
        kinds
          .filter((kind) => kind.category === group)
          .map((kind) => ({ name: kind.name, kind, group, held: undefined })),
      ),
      ...[...graphs].flatMap((held) =>
        holder && !isSameName(held, graph.name) ? { name: held, kind: holder, group: 'Sub-graphs', held } : [],
      ),
    ];
    return (query) =>
      searchKinds(items, query).map(({ name: label, kind, group, held }) => ({
        label,
        group,
        detail: query.trim() ? group : undefined,
        tone: toneOf(kind),
        help: () => <KindHelp kind={kind} />,
        pick: () => pick(kind, held),
      }));
  }

  function askNode(at?: Point, lead?: Lead) {
    const hasPins = (kind: Kind, side: 'inputs' | 'outputs') =>
      kind[side].length > 0 || isBuiltIn(kind, 'subgraph') || kind.options.some(({ type }) => type === side);
    const suits = (kind: Kind) =>
      !lead || (lead.isOutput ? hasPins(kind, 'inputs') && !isEvent(kind) : hasPins(kind, 'outputs'));
    const title = lead
      ? `Add a node ${lead.isOutput ? 'after' : 'before'} ${lead.node.name}.${lead.pin}`
      : 'Add a node';
    ask({ title, offers: kindOffers((kind, held) => add(kind, held, at, lead), suits) });
  }

  function askKind(node: GraphNode) {
    const change = (kind: Kind, held?: string) =>
      apply(
        edits.inOrder(
          edits.setOption(node.name, 'kind', name(kind.name)),
          ...(held === undefined ? [] : [edits.setOption(node.name, 'graph', name(held))]),
        ),
      );
    ask({ title: `Change the kind of ${node.name}`, offers: kindOffers(change) });
  }

  function addCopies(copies: typeof clipboard) {
    const taken = [...nodeNames];
    for (const { node } of copies) taken.push(edits.freeName(node.name, taken));
    const added = taken.slice(nodeNames.length);
    const names = new Map(copies.map(({ node }, i) => [fold(node.name), added[i]]));
    if (!copies.length || !apply(edits.addCopies(copies, names))) return;
    if (!arrangement.isAutomatic)
      arrangement.move(
        copies.flatMap(({ at }, i) => (at ? [[added[i], { x: at.x + 40, y: at.y + 40 }] as [string, Point]] : [])),
      );
    choose({ nodes: added, wires: [] }, 'canvas');
  }

  const chosenCopies = () =>
    chosenNodes.map((node) => ({ node, excerpt: excerptOf(sourceOf(doc), node.entry), at: arrangement.positionOf(node.name) }));

  // ---- Wires ----

  function connect(from: GraphNode, output: string, to: GraphNode, input: string, moved?: Wire) {
    attempt(() => {
      if (moved) return void apply(edits.moveWireEnd(moved, to, input));
      if (edits.isWired(graph, from.name, output, to.name, input))
        throw new Refusal(`${from.name}.${output} already leads to ${to.name}.${input}.`);
      apply(edits.connect(from, output, to, input));
    });
  }

  function askPin(title: string, pins: GraphNode['inputs'], pick: (pin: string) => void) {
    const offers = pins
      .filter((pin) => !pin.isUnknown)
      .map((pin): Offer => ({ label: pin.name, pick: () => pick(pin.name) }));
    if (offers.length === 1) offers[0].pick();
    else if (offers.length) ask({ title, offers: (query) => matching(offers, query) });
  }

  function askTarget(from: GraphNode, output: string) {
    const pinsOf = (to: GraphNode) => to.inputs.filter((pin) => !pin.isUnknown);
    const inputs = graph.nodes.flatMap((to) =>
      pinsOf(to).map((pin): Offer => {
        const label = pin.name === 'in' ? to.name : `${to.name}.${pin.name}`;
        return { label, detail: to.kindName, tone: toneOf(to.kind), pick: () => connect(from, output, to, pin.name) };
      }),
    );
    const fresh = { label: 'New node…', pick: () => askNode(undefined, { node: from, pin: output, isOutput: true }) };
    ask({ title: `Wire ${from.name}.${output} to`, offers: (query) => matching([fresh, ...inputs], query) });
  }

  function drop({ start, startsAtOutput, end, at, moved }: Drop) {
    const [own, other] = [graph.findNode(start.node), end && graph.findNode(end.node)];
    const wire = graph.wires.find(({ id }) => id === moved);
    if (!own) return;
    if (!end || !other)
      return wire ? unwire([wire]) : askNode(at, { node: own, pin: start.pin, isOutput: startsAtOutput });
    const join = (pin: string) =>
      startsAtOutput ? connect(own, start.pin, other, pin, wire) : connect(other, pin, own, start.pin);
    if (end.pin !== undefined) join(end.pin);
    else
      askPin(
        `Which ${startsAtOutput ? 'input' : 'output'} of ${other.name}?`,
        startsAtOutput ? other.inputs : other.outputs,
        join,
      );
  }

  function unwire(wires: readonly Wire[]) {
    if (apply(edits.disconnect(wires))) choose({ ...choice, wires: [] }, 'canvas');
  }

  function remove() {
    if (!chosenNodes.length) return unwire(chosenWires);
    const own = edits.at(
      ['graphs', graph.name],
      edits.inOrder(edits.disconnect(chosenWires), edits.deleteNodes(choice.nodes)),
    );
    const outside = references.unwirePins(context, graph, choice.nodes);
    if (
      applyEverywhere((isHome) => (isHome ? edits.inOrder(own, outside) : outside), chosenNodes.some(references.isPin))
    )
      choose(NOTHING, 'canvas');
  }

  return {
    context,
    graph,
    chosenNodes,
    chosenWires,
    apply,
    goTo,
    open,
    askNode,
    askKind,
    askTarget,
    drop,
    unwire,
    remove,
    duplicate: () => addCopies(chosenCopies()),
    copy: () => void (chosenNodes.length && (clipboard = chosenCopies())),
    paste: () => addCopies(clipboard),
    suggest: (option: OptionInfo) => suggest(rootsWith(doc), graph, option),
    askWire: (from: GraphNode) =>
      askPin(`Which output of ${from.name}?`, from.outputs, (output) => askTarget(from, output)),
    breakPin: ({ node, pin }: Required<End>, isOutput: boolean) =>
      unwire(
        graph.wires.filter((wire) =>
          isOutput ? wire.from === node && wire.output === pin : wire.to === node && wire.input === pin,
        ),
      ),

    askWhere() {
      const offers = graph.nodes.map((node): Offer => ({
        label: node.name,
        detail: node.kindName,
        tone: toneOf(node.kind),
        pick: () => goTo(node.name),
      }));
      ask({ title: 'Find a node', offers: (query) => matching(offers, query) });
    },

    setDelay(wire: Wire, typed: string) {
      attempt(() => {
        const seconds = Number(typed);
        if (!Number.isFinite(seconds))
          throw new Refusal('A wire’s delay is a number of seconds, such as 0.5. For a formula, add a delay node.');
        apply(edits.setDelay(wire, seconds > 0 ? String(seconds) : ''));
      });
    },

    renameNode(node: GraphNode, to: string) {
      if (!attempt(() => edits.checkName(to, nodeNames, node.name))) return;
      if (
        applyEverywhere(
          (isHome) => references.renameNode(context, graph.name, node, to, isHome),
          references.isPin(node),
        )
      )
        goTo(to);
    },

    addVariable() {
      if (apply(edits.addVariable(edits.freeName('variable', variableNames), 'float'))) choose(NOTHING, 'variable');
    },

    deleteVariable(variable: string) {
      if (apply(edits.deleteVariable(variable), { holdsAliases: true })) choose(NOTHING, 'canvas');
    },

    renameVariable(from: string, to: string) {
      if (attempt(() => edits.checkName(to, variableNames, from)))
        applyEverywhere((isHome) => references.renameVariable(context, graph.name, from, to, isHome));
    },
  };
}
