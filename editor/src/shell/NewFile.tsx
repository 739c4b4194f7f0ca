import { useState, type FormEvent } from 'react';
import { createFile, useDisk } from '../store/disk';
import { jumpTo, useDocuments } from '../store/documents';
import { messageOf } from '../store/server';
import { showFittingPanel } from './address';
import fight from './starters/fight.yaml?raw';
import level from './starters/level.yaml?raw';

const STARTERS = [
  { title: 'An ability, and a scenario that tries it', text: fight },
  { title: 'A level with a graph', text: level },
  { title: 'Nothing', text: '' },
];

export function NewFile({ close }: { close: () => void }) {
  const only = useDisk((disk) => disk.project!.file);
  const [name, setName] = useState(() => (useDocuments.getState().current ?? '').replace(/[^/]*$/, ''));
  const [starter, setStarter] = useState(STARTERS[0]);
  const [refusal, setRefusal] = useState('');
  const path = /\.[a-z]+$/i.test(name.trim()) ? name.trim() : `${name.trim()}.yaml`;
  const isNamed = /[^/]$/.test(name.trim());
  const takesStarter = /\.ya?ml$/i.test(path);

  async function submit(event: FormEvent) {
    event.preventDefault();
    try {
      await createFile(path, takesStarter ? starter.text : '');
      close();
      showFittingPanel();
      jumpTo(path, { line: 1 });
    } catch (error) {
      setRefusal(messageOf(error));
    }
  }

  if (only !== null) return <p className="dialog-body">To make files, start gaskit edit on a folder, and not on {only}.</p>;
  return (
    <form className="dialog-body" onSubmit={(event) => void submit(event)}>
      <h2>New file</h2>
      <label className="field">
        Name
        <input
          value={name}
          placeholder="spells.yaml, or levels/cave.yaml"
          spellCheck={false}
          onFocus={({ target }) => target.setSelectionRange(name.length, name.length)}
          onChange={(event) => {
            setName(event.target.value);
            setRefusal('');
          }}
        />
      </label>
      <fieldset disabled={!takesStarter}>
        <legend>Start with</legend>
        {STARTERS.map((one) => (
          <label key={one.title}>
            <input type="radio" name="starter" checked={one === starter} onChange={() => setStarter(one)} /> {one.title}
          </label>
        ))}
      </fieldset>
      {refusal && <p className="refusal" role="alert">{refusal}</p>}
      <div className="dialog-buttons">
        <button type="button" onClick={close}>Cancel</button>
        <button className="primary" disabled={!isNamed}>{isNamed ? `Create ${path}` : 'Create'}</button>
      </div>
    </form>
  );
}
