// All about one node: its name, options and wires. Everything that the canvas does by pointer can be done here by key.
import { useState } from 'react';
import { IconButton } from '../../shell/Icon';
import { findDefinition, jumpToDefinition } from '../../store/definitions';
import type { Commands } from '../commands';
import type { OptionInfo } from '../model/catalogue';
import * as edits from '../model/edits';
import { bindingsOf, displayOf, heldGraph, type GraphNode, type Wire } from '../model/graph';
import type { Remark } from '../model/problems';
import { sectionOf } from '../model/suggestions';
import { fold, get, isSameName, text, textOf, type Entry } from '../yaml/values';
import { OptionField, plainOption, TextField } from './fields';
import { Prose, RemarkList } from './Help';

interface Props {
  node: GraphNode;
  remarks: readonly Remark[];
  commands: Commands;
}

/** The options that it should have, and then any others that it does have. */
function withStrays(known: OptionInfo[], given: readonly Entry[]): OptionInfo[] {
  const strays = given.filter(({ key }) => !known.some(({ name }) => isSameName(name, key)));
  return [...known, ...strays.map(({ key, value }) => ({ ...plainOption(key, 'any'), isList: value.type === 'list' }))];
}

/** For the keys that nothing lists: those of a kind whose plugin is not loaded, or an action's caller values. */
function NewKey({ label, onAdd }: { label: string; onAdd: (key: string) => void }) {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking)
    return (
      <button className="quiet graph-add" onClick={() => setAsking(true)}>
        + {label}
      </button>
    );
  return (
    <div className="graph-control" onBlur={() => setAsking(false)}>
      <TextField
        autoFocus
        aria-label={`Name of the ${label}`}
        placeholder="Its name"
        value=""
        onCommit={(key) => key.trim() && onAdd(key.trim())}
      />
    </div>
  );
}

function Options({ node, remarks, commands }: Props) {
  const { context, apply } = commands;
  const about = (key: string) => remarks.filter((remark) => remark.key === fold(key));
  const bindings = bindingsOf(context, node).map(({ name, type, value }) => plainOption(name, type, displayOf(value)));
  const bound = withStrays(bindings, node.bound);
  return (
    <>
      {withStrays(node.kind?.options ?? [], node.options).map((option) => {
        const value = node.options.find(({ key }) => isSameName(key, option.name))?.value;
        const section = sectionOf(option.of ?? '');
        const isHeld = option.of === 'graph' && heldGraph(node.kind, node.entry.value) !== undefined;
        const open = () => (isHeld ? commands.open(node.name) : jumpToDefinition(section, textOf(value)));
        return (
          <OptionField
            key={option.name}
            option={option}
            value={value}
            remarks={about(option.name)}
            suggestions={() => commands.suggest(option)}
            onChange={(wanted) => apply(edits.setOption(node.name, option.name, wanted))}
          >
            {option.of && findDefinition(section, textOf(value)) && (
              <IconButton icon="chevron" label={`Open ${textOf(value)}`} onClick={open} />
            )}
          </OptionField>
        );
      })}
      {!node.kind && (
        <NewKey
          label="option"
          onAdd={(key) => get(node.entry.value, key) ?? apply(edits.setOption(node.name, key, text('0')))}
        />
      )}
      {bound.length > 0 && <h4>With</h4>}
      {bound.map((option) => (
        <OptionField
          key={option.name}
          option={option}
          value={get(node.entry.value, 'with', option.name)}
          remarks={about(`with.${option.name}`)}
          suggestions={() => commands.suggest(option)}
          onChange={(wanted) => apply(edits.setBinding(node.name, option.name, wanted))}
        />
      ))}
      {node.kind?.isAction && !node.kind.options.some(({ name }) => name === 'with') && (
        <NewKey
          label="entry under with"
          onAdd={(key) => get(node.entry.value, 'with', key) ?? apply(edits.setBinding(node.name, key, text('0')))}
        />
      )}
    </>
  );
}

export function WireRow({ wire, commands }: { wire: Wire; commands: Commands }) {
  const { graph, apply } = commands;
  const fellows = graph.wires.filter((each) => each.from === wire.from && each.key === wire.key).length;
  const isFirstInput = wire.input === 'in' || !wire.input;
  const target = isFirstInput ? wire.to : `${wire.to}.${wire.input}`;
  return (
    <div className="graph-control graph-wire-row">
      <button
        className={`quiet graph-link${wire.isLoose ? ' loose' : ''}`}
        disabled={wire.isLoose}
        title={`Go to ${wire.to}`}
        onClick={() => commands.goTo(wire.to)}
      >
        → {target}
      </button>
      <TextField
        aria-label={`Delay to ${target}, in seconds`}
        title="Delay, in seconds"
        placeholder="0"
        inputMode="decimal"
        step={0.5}
        value={wire.delay}
        onCommit={(typed) => commands.setDelay(wire, typed)}
      />
      <span className="faint">s</span>
      {fellows > 1 && (
        <button
          className="quiet square"
          aria-label={`Fire ${target} ${wire.place ? 'sooner' : 'later'}`}
          title={`Fire it ${wire.place ? 'sooner' : 'later'}`}
          onClick={() => apply(edits.moveWire(wire, wire.place ? -1 : 1))}
        >
          {wire.place ? '↑' : '↓'}
        </button>
      )}
      <IconButton icon="close" label={`Unwire ${target}`} onClick={() => commands.unwire([wire])} />
    </div>
  );
}

function Wires({ node, remarks, commands }: Props) {
  const { wires } = commands.graph;
  const incoming = wires.filter((wire) => wire.to === node.name && !wire.isLoose);
  return (
    <>
      {node.outputs.length > 0 && <h4>Outputs</h4>}
      <RemarkList remarks={remarks.filter(({ key }) => key === 'then')} />
      {node.outputs.map((pin) => (
        <div key={pin.name} className="graph-output">
          <div className="graph-control">
            <b className={pin.isUnknown ? 'loose' : undefined}>{pin.name}</b>
            <IconButton icon="plus" label={`Wire ${pin.name}`} onClick={() => commands.askTarget(node, pin.name)} />
          </div>
          {wires
            .filter((wire) => wire.from === node.name && wire.output === pin.name)
            .map((wire) => (
              <WireRow key={wire.id} wire={wire} commands={commands} />
            ))}
        </div>
      ))}
      {incoming.length > 0 && <h4>Signals come from</h4>}
      {incoming.map((wire) => (
        <button key={wire.id} className="quiet graph-link" onClick={() => commands.goTo(wire.from)}>
          ← {wire.from}.{wire.output} {node.inputs.length > 1 && <span className="faint">into {wire.input}</span>}
        </button>
      ))}
    </>
  );
}

export function NodeDetails(props: Props) {
  const { node, remarks, commands } = props;
  const shown = new Set(
    [
      'then',
      ...(node.kind?.options ?? []).map(({ name }) => name),
      ...node.options.map(({ key }) => key),
      ...node.bound.map(({ key }) => `with.${key}`),
    ].map(fold),
  );
  return (
    <>
      <div className="graph-control graph-title">
        <TextField
          aria-label="Name of the node"
          value={node.name}
          onCommit={(typed) => commands.renameNode(node, typed.trim())}
        />
      </div>
      <p className="faint">
        <button
          className="graph-kind"
          title="Change its kind"
          aria-label={`Change its kind from ${node.kindName}`}
          onClick={() => commands.askKind(node)}
        >
          {node.kindName || 'no kind'}
        </button>{' '}
        <Prose
          text={
            node.kind?.help ??
            'The library has no such kind. If it is your game’s, start the editor with --plugin to see its pins and options.'
          }
        />
      </p>
      <RemarkList remarks={remarks.filter(({ key }) => !shown.has(key))} />
      <Options {...props} />
      <Wires {...props} />
      <div className="graph-buttons">
        <button onClick={commands.duplicate}>Duplicate</button>
        <button onClick={commands.remove}>Delete</button>
      </div>
    </>
  );
}
