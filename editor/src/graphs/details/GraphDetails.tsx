// The graph as a whole: its variables, and the keys that work on the canvas.
import { IconButton } from '../../shell/Icon';
import type { Commands } from '../commands';
import * as edits from '../model/edits';
import type { Variable } from '../model/graph';
import type { Remark } from '../model/problems';
import { fold, name } from '../yaml/values';
import { OptionField, plainOption, TextField } from './fields';
import { RemarkList } from './Help';
import { KeyList } from './parts';

const KEYS = [
  ['A, double-click', 'Add a node'],
  ['W, drag a pin', 'Wire an output'],
  ['Alt+click a pin', 'Unwire it'],
  ['Arrows, /', 'Go to a node'],
  ['Shift', 'Choose several'],
  ['Ctrl+Arrows', 'Move them'],
  ['Enter, Escape', 'Options, and back'],
  ['F2, Delete', 'Rename, delete'],
  ['Ctrl+C, X, V', 'Copy, cut, paste'],
  ['Ctrl+D', 'Duplicate'],
  ['O, U', 'Sub-graph, and up'],
  ['L, F, +, −', 'Tidy, fit, zoom'],
];

function VariableRows({
  variable,
  live,
  commands,
}: {
  variable: Variable;
  live: string | undefined;
  commands: Commands;
}) {
  const keyNamed = (wanted: string) =>
    commands.context.catalogue.keysOf('variable').find((key) => key.name === wanted) ?? plainOption(wanted);
  const types = keyNamed('type').choices ?? [];
  const set = (key: string) => (value: Variable['value']) =>
    commands.apply(edits.setVariableKey(variable.name, key, value));
  const start = { ...keyNamed('value'), type: variable.type, takes: '', fallback: undefined };
  return (
    <div className="graph-variable" role="group" aria-label={`Variable ${variable.name}`}>
      <div className="graph-control">
        <span className="faint">$</span>
        <TextField
          aria-label="Name of the variable"
          value={variable.name}
          onCommit={(typed) => commands.renameVariable(variable.name, typed.trim())}
        />
        <select aria-label="type" value={variable.type} onChange={(event) => set('type')(name(event.target.value))}>
          {[...new Set([...types, variable.type])].map((type) => (
            <option key={type}>{type}</option>
          ))}
        </select>
        <IconButton
          icon="close"
          label={`Delete ${variable.name}`}
          onClick={() => commands.deleteVariable(variable.name)}
        />
      </div>
      <OptionField isLiteral option={start} value={variable.value} onChange={set('value')} />
      <label title={keyNamed('external').help}>
        <input
          type="checkbox"
          checked={variable.isExternal}
          onChange={(event) => set('external')(event.target.checked ? { type: 'text', text: 'true' } : undefined)}
        />{' '}
        external
      </label>
      {live !== undefined && <output>now {live}</output>}
    </div>
  );
}

export function GraphDetails({
  remarks,
  values,
  commands,
}: {
  remarks: readonly Remark[];
  values: ReadonlyMap<string, string>;
  commands: Commands;
}) {
  const { graph } = commands;
  return (
    <>
      <h3>{graph.name}</h3>
      <p className="faint">
        Nodes: {graph.nodes.length}. Wires: {graph.wires.length}.
      </p>
      <RemarkList remarks={remarks} />
      <h4>Variables</h4>
      {/* By place, so that a field keeps the focus through a rename. */}
      {graph.variables.map((variable, i) => (
        <VariableRows key={i} variable={variable} live={values.get(fold(variable.name))} commands={commands} />
      ))}
      <button className="quiet graph-add" onClick={commands.addVariable}>
        + variable
      </button>
      <KeyList title="On the canvas" keys={KEYS} />
    </>
  );
}
