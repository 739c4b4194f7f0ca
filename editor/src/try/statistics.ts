// Whether two simulations differ by more than chance.

/** As `gaskit sim --json` has it. The numbers are null for one that is over no runs. */
export interface Statistic {
  subject: 'fight' | 'team' | 'actor' | 'ability' | 'effect';
  owner: string;
  name: string;
  measure: string;
  count: number;
  mean: number | null;
  low: number | null;
  high: number | null;
  deviation: number | null;
  least?: number | null;
  most?: number | null;
  least_seed?: string;
  most_seed?: string;
}

export interface Results {
  fingerprint: string;
  runs: number;
  seeds: { first: string; last: string }[];
  statistics: Statistic[];
}

/**
 * `changed` holds even though many statistics are compared at once. `perhaps` holds for this one
 * alone, and so comes by chance to one row in twenty. `unknown` has too few runs to tell.
 */
export type Verdict = 'same' | 'chance' | 'perhaps' | 'changed' | 'unknown' | 'new' | 'gone';

export interface Difference {
  value: number;
  low: number;
  high: number;
}

export interface Comparison {
  /** Whichever of the two there is. */
  about: Statistic;
  before?: Statistic;
  after?: Statistic;
  /** With its 95% interval. */
  difference?: Difference;
  verdict?: Verdict;
}

const RISK = 0.05;
/** With more degrees of freedom, Student's distribution is taken to have this many. */
const MOST_FREEDOM = 1000;
/** A few runs can agree by luck, so no spread in fewer than this does not make a constant. */
const LEAST_RUNS_OF_CONSTANT = 20;
/** Sums that are exact still give means that differ by rounding. */
const ROUNDING = 1e-9;

export function isRate({ measure }: Statistic): boolean {
  return measure.endsWith('_rate');
}

/** The chance that Student's t is within this of 0, by the finite series for a whole `freedom`. */
function studentWithin(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const isOdd = freedom % 2 === 1;
  let term = isOdd ? Math.cos(angle) : 1;
  let sum = freedom > 1 ? term : 0;
  for (let power = isOdd ? 3 : 2; power < freedom; power += 2) {
    term *= (Math.cos(angle) ** 2 * (power - 1)) / power;
    sum += term;
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}

const reaches = new Map<string, number>();

/** How far from 0 Student's t is with only this risk. */
export function studentReach(risk: number, freedom: number): number {
  const whole = Math.min(Math.max(Math.floor(freedom), 1), MOST_FREEDOM);
  const key = `${risk} ${whole}`;
  let [low, high] = [0, reaches.get(key) ?? 1e7];
  if (reaches.has(key)) return high;
  while (high - low > 1e-7 * high) {
    const middle = (low + high) / 2;
    if (studentWithin(middle, whole) < 1 - risk) low = middle;
    else high = middle;
  }
  reaches.set(key, high);
  return high;
}

interface Sample {
  count: number;
  mean: number;
  deviation: number;
}

/** How far Wilson's interval reaches below a rate, and above it. */
function wilsonReach({ count, mean }: Sample, z: number): [number, number] {
  const scale = 1 + (z * z) / count;
  const centre = (mean + (z * z) / (2 * count)) / scale;
  const reach = (z * Math.sqrt((mean * (1 - mean)) / count + (z * z) / (4 * count * count))) / scale;
  return [mean - (centre - reach), centre + reach - mean];
}

/** Newcombe's interval. */
export function differenceOfRates(before: Sample, after: Sample, risk: number): Difference {
  const z = studentReach(risk, Infinity);
  const [[beforeBelow, beforeAbove], [afterBelow, afterAbove]] = [wilsonReach(before, z), wilsonReach(after, z)];
  const value = after.mean - before.mean;
  return { value, low: value - Math.hypot(afterBelow, beforeAbove), high: value + Math.hypot(afterAbove, beforeBelow) };
}

/** Welch's interval. */
export function differenceOfMeans(before: Sample, after: Sample, risk: number): Difference {
  const [a, b] = [before.deviation ** 2 / before.count, after.deviation ** 2 / after.count];
  const freedom = (a + b) ** 2 / (a ** 2 / (before.count - 1) + b ** 2 / (after.count - 1));
  const reach = a + b > 0 ? studentReach(risk, freedom || 1) * Math.sqrt(a + b) : 0;
  const value = after.mean - before.mean;
  return { value, low: value - reach, high: value + reach };
}

function sampleOf(statistic: Statistic): Sample | undefined {
  const { count, mean, deviation } = statistic;
  if (mean === null || (deviation === null && !isRate(statistic))) return undefined;
  return { count, mean, deviation: deviation ?? 0 };
}

function judge(row: Comparison, rows: number): Pick<Comparison, 'difference' | 'verdict'> {
  const { before, after } = row;
  if (!before?.count) return { verdict: 'new' };
  if (!after?.count) return { verdict: 'gone' };
  const [from, to] = [sampleOf(before), sampleOf(after)];
  if (!from || !to) return { verdict: before.mean === after.mean ? 'same' : 'unknown' };
  const differ = isRate(after) ? differenceOfRates : differenceOfMeans;
  const difference = differ(from, to, RISK);
  if (Math.abs(difference.value) <= ROUNDING * Math.abs(from.mean)) return { verdict: 'same' };
  if (difference.low === difference.high && Math.min(from.count, to.count) < LEAST_RUNS_OF_CONSTANT) return { verdict: 'unknown' };
  const leavesOutZero = ({ low, high }: Difference) => low > 0 || high < 0;
  if (!leavesOutZero(difference)) return { difference, verdict: 'chance' };
  return { difference, verdict: leavesOutZero(differ(from, to, RISK / rows)) ? 'changed' : 'perhaps' };
}

export function keyOf({ subject, owner, name, measure }: Statistic): string {
  return JSON.stringify([subject, owner, name, measure]);
}

/** A row for each statistic that either simulation has anything for. With no `before`, none has a verdict. */
export function compare(before: Results | undefined, after: Results): Comparison[] {
  const byKey = new Map<string, Comparison>(after.statistics.map((it) => [keyOf(it), { about: it, after: it }]));
  for (const it of before?.statistics ?? []) byKey.set(keyOf(it), { about: it, ...byKey.get(keyOf(it)), before: it });
  const isAlwaysShown = ({ measure }: Statistic) => measure === 'win_rate' || measure === 'survival_rate';
  const rows = [...byKey.values()].filter((row) => row.before?.mean || row.after?.mean || isAlwaysShown(row.about));
  return before ? rows.map((row) => ({ ...row, ...judge(row, rows.length) })) : rows;
}
