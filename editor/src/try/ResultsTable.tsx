// A simulation's statistics, beside those of the one before.
import { Fragment } from 'react';
import { isRate, keyOf, type Comparison, type Difference, type Statistic, type Verdict } from './statistics';

const MOST_ROWS = 400;

const MEASURES: Record<string, string> = {
  duration: 'duration',
  draw_rate: 'draws',
  timeout_rate: 'time-outs',
  win_rate: 'wins',
  time_to_kill: 'time to kill',
  survival_rate: 'survives',
  time_to_defeat: 'falls at',
  damage_per_second: 'damage a second',
  damage_taken: 'damage taken',
};

const SUBJECTS: [Statistic['subject'], string][] = [
  ['team', 'Teams'],
  ['fight', 'The fight'],
  ['actor', 'Actors'],
  ['ability', 'Abilities'],
  ['effect', 'Effects, by source'],
];

const VERDICTS: Record<Verdict, [word: string, meaning: string]> = {
  changed: ['Changed', 'More than chance, even among this many rows'],
  perhaps: ['Perhaps', 'Chance does this to one row in twenty. More runs would tell.'],
  chance: ['Within chance', 'Other seeds alone could do this'],
  same: ['Same', 'The two means are equal'],
  unknown: ['Too few runs', 'They show no spread to judge it by'],
  new: ['New', 'It did not happen before'],
  gone: ['Gone', 'It no longer happens'],
};

export function subjectOf({ subject, owner, name }: Statistic): string {
  return subject === 'fight' ? '' : [owner || '(others)', name].filter(Boolean).join(' · ');
}

export function measureOf({ measure }: Statistic): string {
  return MEASURES[measure] ?? measure;
}

function isShare(about: Statistic): boolean {
  return isRate(about) || about.measure === 'uptime';
}

function unitOf(about: Statistic): string {
  if (isShare(about)) return '%';
  return about.measure === 'duration' || about.measure.startsWith('time_to') ? ' s' : '';
}

function figure(about: Statistic, value: number, isSigned = false): string {
  const shown = isShare(about) ? 100 * value : value;
  const decimals = isShare(about) || Math.abs(about.mean ?? 0) >= 100 ? 1 : 2;
  // A small change must not read as none.
  const isLost = shown !== 0 && Math.abs(shown) < 0.5 * 10 ** -decimals;
  const digits = isLost ? { maximumSignificantDigits: 1 } : { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return shown.toLocaleString('en', { ...digits, signDisplay: isSigned ? 'exceptZero' : 'auto' }).replace('-', '−');
}

/** Beside another, its own interval is left to a tooltip. */
function Mean({ about, of, label, isAlone }: { about: Statistic; of?: Statistic; label: string; isAlone: boolean }) {
  const interval = of && of.low !== null && of.high !== null ? `${figure(about, of.low)} to ${figure(about, of.high)}` : undefined;
  return (
    <td data-label={label} title={interval}>
      {of && of.mean !== null ? figure(about, of.mean) + unitOf(about) : <span className="faint">none</span>} {isAlone && <small>{interval}</small>}
    </td>
  );
}

/** The interval against a line at no change, each row to its own scale. */
function Interval({ value, low, high }: Difference) {
  const reach = Math.max(-low, high);
  const x = (at: number) => 40 + (35 * at) / reach;
  return (
    <svg className="try-interval" viewBox="0 0 80 14" aria-hidden>
      <path className="try-zero" d="M40 0v14" />
      <path d={`M${x(low)} 7H${x(high)}`} />
      <circle cx={x(value)} cy={7} r={3} />
    </svg>
  );
}

function Row({ row: { about, before, after, difference, verdict } }: { row: Comparison }) {
  return (
    <tr className={verdict && `try-${verdict}`}>
      <th scope="row">
        {subjectOf(about)} <span className="faint">{measureOf(about)}</span>
      </th>
      {verdict && <Mean about={about} of={before} label="Before" isAlone={false} />}
      <Mean about={about} of={after} label="Now" isAlone={!verdict} />
      {verdict && (
        <>
          <td className="try-difference" data-label={difference && 'Change'}>
            {difference && (
              <>
                {figure(about, difference.value, true) + (isShare(about) ? ' pts' : unitOf(about))}{' '}
                <small>{`${figure(about, difference.low, true)} to ${figure(about, difference.high, true)}`}</small>
              </>
            )}
          </td>
          <td className="try-verdict" title={VERDICTS[verdict][1]}>
            {difference ? <Interval {...difference} /> : <span className="try-interval" />}
            {VERDICTS[verdict][0]}
          </td>
        </>
      )}
    </tr>
  );
}

export function ResultsTable({ rows, isCompared }: { rows: Comparison[]; isCompared: boolean }) {
  const sorted = SUBJECTS.flatMap(([subject]) => rows.filter((row) => row.about.subject === subject));
  const shown = sorted.slice(0, MOST_ROWS);
  const columns = isCompared ? ['Before', 'Now', 'Change, with its 95% interval', 'More than chance?'] : ['Mean, with its 95% interval'];
  if (!rows.length) return <p className="faint">No statistic is left to show.</p>;
  return (
    <table className="try-results">
      <thead>
        <tr>
          <th scope="col">Statistic</th>
          {columns.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {shown.map((row, index) => (
          <Fragment key={keyOf(row.about)}>
            {row.about.subject !== shown[index - 1]?.about.subject && (
              <tr className="try-subject">
                <th colSpan={columns.length + 1}>{SUBJECTS.find(([subject]) => subject === row.about.subject)?.[1]}</th>
              </tr>
            )}
            <Row row={row} />
          </Fragment>
        ))}
        {sorted.length > MOST_ROWS && (
          <tr>
            <td colSpan={columns.length + 1}>and {sorted.length - MOST_ROWS} more, which the filter can find</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
