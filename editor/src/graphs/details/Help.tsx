// The library's own words about a kind or an option.
import type { Kind } from '../model/catalogue';
import type { Remark } from '../model/problems';

/** What is between backticks is code. */
export function Prose({ text }: { text: string }) {
  return text.split('`').map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part));
}

export function KindHelp({ kind }: { kind: Kind }) {
  const rows = [
    ['Inputs', [...kind.inputs, ...kind.lastInputs]],
    ['Outputs', kind.outputs],
    ['Options', kind.options.map(({ name, isRequired }) => (isRequired ? `${name}*` : name))],
  ] as const;
  return (
    <>
      <h3>{kind.name}</h3>
      <p>
        <Prose text={kind.help} />
      </p>
      <dl>
        {rows
          .filter(([, names]) => names.length)
          .map(([title, names]) => (
            <div key={title}>
              <dt>{title}</dt>
              <dd>{names.join(', ')}</dd>
            </div>
          ))}
      </dl>
    </>
  );
}

export function RemarkList({ remarks }: { remarks: readonly Remark[] }) {
  return remarks.map(({ message, isWarning }, i) => (
    <p key={i} className={`graph-remark${isWarning ? ' warning' : ''}`}>
      <Prose text={message} />
    </p>
  ));
}
