import { useId, useMemo } from 'react';

interface Props {
  name: string;
  label: string;
  /** They are only offered: the game says what is wrong with any other name. */
  choices?: string[];
}

export function NameField({ name, label, choices }: Props) {
  const id = useId();
  const options = useMemo(() => choices?.map((choice) => <option key={choice} value={choice} />), [choices]);
  return (
    <>
      <input className="attach-grow" name={name} aria-label={label} placeholder={label} list={id} size={10} maxLength={1000} autoComplete="off" required />
      <datalist id={id}>{options}</datalist>
    </>
  );
}
