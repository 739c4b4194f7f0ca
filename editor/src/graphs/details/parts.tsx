// Small parts that the graph's panel and the map's have in common.
import type { FormEvent } from 'react';
import { IconButton } from '../../shell/Icon';
import { jumpTo, type Doc } from '../../store/documents';
import { sourceOf } from '../content';

export function NameForm({
  what,
  onName,
  onCancel,
}: {
  what: string;
  onName: (name: string) => void;
  onCancel: () => void;
}) {
  function onSubmit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    onName(event.currentTarget.querySelector('input')!.value.trim());
  }
  return (
    <form className="graph-name-form" onSubmit={onSubmit} onKeyDown={(event) => event.key === 'Escape' && onCancel()}>
      <input
        autoFocus
        aria-label={`Name of the new ${what}`}
        placeholder={`Name of the new ${what}`}
        spellCheck={false}
      />
      <button>Make</button>
      <IconButton icon="close" label="Cancel" onClick={onCancel} />
    </form>
  );
}

export function MistakeBanner({ doc }: { doc: Doc }) {
  const mistake = sourceOf(doc).error;
  if (!mistake) return null;
  return (
    <p className="graph-banner" role="status">
      The text cannot be read, so this is how it last was. {mistake.message}.{' '}
      <button onClick={() => jumpTo(doc.path, { from: mistake.at, to: mistake.at })}>Show</button>
    </p>
  );
}

export function KeyList({ title, keys }: { title: string; keys: string[][] }) {
  return (
    <>
      <h4>{title}</h4>
      <dl className="graph-keys">
        {keys.map(([chord, meaning]) => (
          <div key={chord}>
            <dt>{chord}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
