// Applying, granting, tagging and setting, on the selected actor.
import { useState, type FormEvent } from 'react';
import { change } from './connection';
import { NameField } from './NameField';
import type { Actor } from './protocol';
import { useAttach } from './state';

const VERBS = {
  apply: { label: 'Apply effect', subject: 'Effect', number: 'level' },
  grant: { label: 'Grant ability', subject: 'Ability', number: 'level' },
  tag: { label: 'Add tag', subject: 'Tag', number: undefined },
  set: { label: 'Set base', subject: 'Attribute', number: 'value' },
} as const;

type Verb = keyof typeof VERBS;

export function ChangeForm({ actor }: { actor: Actor }) {
  const [verb, setVerb] = useState<Verb>('apply');
  const names = useAttach((state) => state.names);
  const other = useAttach((state) => state.other);
  const objection = useAttach((state) => state.game?.cannot.change);
  if (objection) return null;
  const { label, subject, number } = VERBS[verb];
  const choices = { apply: names?.effects, grant: names?.abilities, tag: names?.tags, set: actor.attributes?.map(({ name }) => name) }[verb];

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)].map(([key, value]) => [key, String(value).trim() || undefined]);
    change(verb, actor.id, { ...Object.fromEntries(fields), source: verb === 'apply' ? other?.id : undefined });
  }

  return (
    <form className="toolbar attach-form" aria-label="Change the actor" onSubmit={submit}>
      <select aria-label="Change" value={verb} onChange={({ target }) => setVerb(target.value as Verb)}>
        {Object.entries(VERBS).map(([value, { label }]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <NameField key={verb} name="name" label={subject} choices={choices} />
      {number && <input key={number} name={number} aria-label={number} placeholder={number} inputMode="decimal" size={5} required={number === 'value'} />}
      {verb === 'apply' && <input name="callers" aria-label="Caller values" placeholder="caller values" title="As Data.Damage=30" size={10} maxLength={1000} />}
      <button className="primary">{label.split(' ')[0]}</button>
    </form>
  );
}
