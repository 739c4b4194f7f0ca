import { expect, test } from 'vitest';
import { compare, differenceOfMeans, differenceOfRates, studentReach, type Results, type Statistic } from './statistics';

function seeded(seed: number): () => number {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

function statistic(measure: string, name: string, values: number[]): Statistic {
  const count = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (count - 1));
  const numbers = { mean: count ? mean : null, deviation: count > 1 ? deviation : null, low: null, high: null };
  return { subject: 'ability', owner: 'a', name, measure, count, ...numbers };
}

function results(...statistics: Statistic[]): Results {
  return { fingerprint: '', runs: 0, seeds: [], statistics };
}

test('the quantiles are those of the printed tables', () => {
  for (const [risk, freedom, t] of [
    [0.05, 1, 12.706],
    [0.05, 2, 4.303],
    [0.05, 5, 2.571],
    [0.05, 30, 2.042],
    [0.001, 10, 4.587],
    [0.05, Infinity, 1.962],
  ] as const)
    expect(studentReach(risk, freedom)).toBeCloseTo(t, 3);
});

test('the intervals hold the true difference 95% of the time', () => {
  const random = seeded(1);
  const sample = (count: number, draw: () => number) => {
    const { mean, deviation } = statistic('', '', Array.from({ length: count }, draw));
    return { count, mean: mean ?? 0, deviation: deviation ?? 0 };
  };
  const trials = 4000;
  let [rates, means] = [0, 0];
  for (let trial = 0; trial < trials; trial++) {
    const rate = differenceOfRates(sample(100, () => +(random() < 0.6)), sample(40, () => +(random() < 0.9)), 0.05);
    const mean = differenceOfMeans(sample(50, () => random()), sample(12, () => 10 * random()), 0.05);
    rates += +(rate.low <= 0.3 && 0.3 <= rate.high);
    means += +(mean.low <= 4.5 && 4.5 <= mean.high);
  }
  for (const held of [rates, means]) expect(Math.abs(held / trials - 0.95)).toBeLessThan(0.012);
});

test('of two plays of the same game, under one in twenty has any row that is called changed', () => {
  const random = seeded(2);
  const draws = (draw: () => number) => Array.from({ length: 100 }, draw);
  const play = () =>
    results(
      ...Array.from({ length: 20 }, (_, i) => statistic('damage', `${i}`, draws(random))),
      ...Array.from({ length: 20 }, (_, i) => statistic('win_rate', `${i}`, draws(() => +(random() < 0.5)))),
    );
  const verdicts = Array.from({ length: 300 }, () => compare(play(), play()).map(({ verdict }) => verdict));
  expect(verdicts.filter((all) => all.includes('changed')).length).toBeLessThan(0.07 * 300);
  expect(verdicts.filter((all) => all.includes('perhaps')).length).toBeGreaterThan(0.5 * 300);
});

test('constants, lone runs, and statistics that come or go have verdicts of their own', () => {
  const before = results(
    statistic('uses', 'constant', Array(20).fill(2)),
    statistic('uses', 'lucky', [2, 2]),
    statistic('uses', 'rounded', [0.3, 0.3]),
    statistic('time_to_kill', 'lone', [5]),
    statistic('time_to_kill', 'first', []),
    statistic('uses', 'never', [0, 0]),
    statistic('uses', 'removed', [1, 2]),
  );
  const after = results(
    statistic('uses', 'constant', Array(20).fill(3)),
    statistic('uses', 'lucky', [3, 3]),
    statistic('uses', 'rounded', [0.1 + 0.2, 0.1 + 0.2]),
    statistic('time_to_kill', 'lone', [9, 10]),
    statistic('time_to_kill', 'first', [4]),
    statistic('uses', 'never', [0, 0]),
  );
  expect(compare(before, after).map(({ about, verdict }) => `${about.name} ${verdict}`)).toEqual([
    'constant changed',
    'lucky unknown',
    'rounded same',
    'lone unknown',
    'first new',
    'removed gone',
  ]);
});
