// Completion and help, against the schema that the command prints.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isScalar, visit } from 'yaml';
import type { Schema } from '../src/store/schema';
import { parsed } from '../src/store/yaml';
import { choicesAt } from '../src/text/language/complete';
import { explainAt } from '../src/text/language/explain';
import { FUNCTIONS } from '../src/text/language/formulas';
import type { Game } from '../src/text/language/meaning';
import { symbolsIn } from '../src/text/language/symbols';
import { BUILD, makeFolder, ROOT } from './harness';

const schema = JSON.parse(execFileSync(join(BUILD, 'gaskit'), ['schema'], { encoding: 'utf8', maxBuffer: 1e8 })) as Schema;

const BASE = `tags: [State.Wet, 상태.기절]
constants: {Bonus: 2}
attribute_sets:
  Stats: {Health: 100, Max Health: 100, 마나: 5}
volumes: {Pit: {radius: 1}}
templates: {Bolt: }
`;

function gameOf(text: string): Game {
  const doc = { path: 'levels/a.yaml', text, dirty: false, readOnly: false };
  return { schema, doc, symbols: symbolsIn(doc), paths: [doc.path, 'levels/b.yaml', 'base.yaml'] };
}

/** `^` is the cursor. */
const at = (marked: string) => [gameOf((BASE + marked).replace('^', '')), (BASE + marked).indexOf('^')] as const;
const offered = (marked: string) => choicesAt(...at(marked))?.choices.map(({ name }) => name) ?? [];

const BURN = 'effects:\n  Burn: {}\n';
const GRAPH = 'graphs:\n  G:\n    variables: {kills: int}\n    nodes:\n      door: gate\n      ';

test.each([
  ['eff^', ['effects', 'graphs'], ['duration']],
  ['effects:\n  Burn:\n    ^', ['duration', 'modifiers'], ['cooldown']],
  ['effects:\n  Burn:\n    per^\n    duration: 3\n', ['period'], ['duration']],
  ['effects:\n  Burn:\n    duration: 3\n    ^\n  Other: {}\n', ['period'], ['duration']],
  ['effects:\n  Burn:\n    duration: ^', ['infinite', 'Bonus', 'min'], ['period']],
  ['effects:\n  Burn: {modifiers: [{attribute: ^}]}', ['Health', '마나'], ['Bonus', 'Burn']],
  ['effects:\n  Burn:\n    modifiers:\n      - attribute: Health\n        ^', ['add', 'multiply'], ['attribute']],
  ['effects:\n  Burn: {grants_tags: [State.Wet, 상^]}', ['상태.기절', 'State'], ['Health']],
  ['effects:\n  Burn: {numbers: {dose: 1}, period: 2 * (d^', ['dose', 'Bonus', 'source'], ['State.Wet']],
  ['effects:\n  Burn:\n    period: 1 + target.^', ['Health', 'Max Health'], ['Bonus', 'min']],
  ['effects:\n  Burn:\n    period: >\n      1 +\n      Bo^\n', ['Bonus'], ['duration']],
  ['effects:\n  Burn:\n    apply_if: "!has(target, ^)"', ['State.Wet'], ['Health', 'min']],
  [`${BURN}abilities:\n  A:\n    requires: stacks(^) > 1`, ['Burn', 'target'], ['Health']],
  [`${BURN}abilities:\n  A:\n    cost: {^}`, ['마나'], ['Burn']],
  [`${BURN}abilities:\n  A:\n    steps:\n      - ^`, ['apply', 'wait', 'commit'], ['stacks']],
  [`${BURN}abilities:\n  A:\n    steps:\n      - apply: ^`, ['Burn'], ['Health']],
  [`${BURN}abilities:\n  A:\n    steps: [{apply: Burn, ^}]`, ['to', 'stacks', 'if'], ['damage', 'every']],
  [`${BURN}abilities:\n  A:\n    steps: [{if: Health > 1, ^}]`, ['then', 'apply'], ['stacks']],
  [`${BURN}abilities:\n  A:\n    steps: [{let: {x: 1}}, {repeat: 2, steps: [{damage: ^}]}]`, ['x', 'index'], ['Burn']],
  [`${BURN}abilities:\n  A:\n    steps: [{let: {x: ^}}]`, ['Bonus'], ['Burn']],
  [`${GRAPH}a: {kind: ^}`, ['delay', 'touch'], ['door']],
  [`${GRAPH}a: {kind: touch, ^}`, ['volume', 'then'], ['seconds', 'kind']],
  [`${GRAPH}a: {kind: touch, volume: ^}`, ['Pit'], ['Bolt']],
  [`${GRAPH}a: {kind: delay, seconds: ^}`, ['$kills', '$value', 'Bonus'], ['Pit']],
  [`${GRAPH}a: {kind: delay, then: [^]}`, ['door', 'door.close'], ['Pit']],
  [`${GRAPH}a: {kind: delay, then: {^}}`, ['finished', 'to'], ['door']],
  ['scenario:\n  actors: {Mage: {sets: ^}}', ['Stats'], ['Health']],
  ['scenario:\n  actors: {Mage: }\n  script:\n    - ^', ['advance', 'activate', 'expect'], []],
  ['scenario:\n  actors: {Mage: }\n  script:\n    - {expect: ^}', ['Mage'], ['Pit']],
  ['scenario:\n  actors: {Mage: }\n  script:\n    - {expect: Mage, value: {^}}', ['Health'], ['Mage']],
  ['include: ^', ['b.yaml', '../base.yaml'], ['a.yaml']],
])('%j offers %j, and not %j', (marked, wanted, unwanted) => {
  expect(offered(marked)).toEqual(expect.arrayContaining(wanted));
  expect(offered(marked).filter((name) => unwanted.includes(name))).toEqual([]);
});

test('nothing is offered in a comment, or for the name of a new definition', () => {
  expect(offered('effects: # du^\n')).toEqual([]);
  expect(offered('effects:\n  B^\n  Other: {}\n')).toEqual([]);
});

test.each([
  [`${BURN}abilities: {A: {steps: {apply: bu^rn}}}`, 'Burn: {}'],
  ['effects: {E: {period: 2 * source.He^alth}}', 'Health: 100,'],
  ['effects: {E: {period: target.Stats.마^나}}', '마나: 5'],
  ['effects:\n  E:\n    period: source."Max He^alth"', 'Max Health: 100'],
  ['effects: {E: {numbers: {Bonus: 7}, period: 1+Bo^nus}}', 'Bonus: 7'],
  ['effects: {E: {apply_if: "!State.W^et"}}', 'State.Wet,'],
  ['abilities: {A: {cost: {마^나: 1}}}', '마나: 5'],
  [`${GRAPH}a: {kind: delay, then: {finished: do^or.close}}`, 'door: gate'],
  [`${GRAPH}a: {kind: delay, seconds: 1 + $ki^lls}`, 'kills: int'],
  ['abilities: {Pit: }\ngraphs: {G: {nodes: {a: {kind: touch, volume: P^it}}}}', 'Pit: {radius'],
])('%j is defined at %j', (marked, definition) => {
  const [game, offset] = at(marked);
  expect(explainAt(game, offset)?.symbol?.place?.from).toBe(game.doc.text.indexOf(definition));
});

test('a key, a kind of node and a function are explained', () => {
  expect(explainAt(...at('effects: {E: {per^iod: 1}}'))?.description).toContain('Unit: seconds');
  expect(explainAt(...at(`${GRAPH}a: {kind: del^ay}`))?.description).toBeTruthy();
  expect(explainAt(...at('effects:\n  E:\n    period: cla^mp(1, 2, 3)'))?.name).toBe('clamp(x, low, high)');
});

test('wherever the examples have a key that is explained, completion offers it', () => {
  const paths = readdirSync(join(ROOT, 'examples'), { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.yaml'));
  const missed: string[] = [];
  let explained = 0;
  for (const path of paths) {
    const game = gameOf(readFileSync(join(ROOT, 'examples', path), 'utf8'));
    const { text } = game.doc;
    visit(parsed(game.doc), {
      Pair(_, { key }) {
        if (!isScalar(key) || !explainAt(game, key.range![0]) || explained++ % 23) return;
        const [from, to] = key.range!;
        const without = { ...game, doc: { ...game.doc, text: text.slice(0, from) + text.slice(to) } };
        if (!choicesAt(without, from)?.choices.some(({ name }) => name === key.source)) missed.push(`${path}: ${text.slice(from, to + 30)}`);
      },
    });
  }
  expect(explained).toBeGreaterThan(1000);
  expect(missed).toEqual([]);
});

test('the functions that are offered are those of the library and of its manual', () => {
  const steps = FUNCTIONS.map(({ name }) => `      - if: ${name}(1, 1, 1, 1, 1, 1, Nothing)\n`).join('');
  const { folder } = makeFolder({ files: { 'a.yaml': `abilities:\n  A:\n    steps:\n${steps}      - if: nonesuch(1)\n` } });
  const { stderr } = spawnSync(join(BUILD, 'gaskit'), ['check', folder], { encoding: 'utf8' });
  const unknown = stderr.split('\n').filter((line) => /no function|function '\w+' is not/.test(line));
  expect(unknown, stderr).toEqual([expect.stringContaining('nonesuch')]);

  const manual = readFileSync(join(ROOT, 'docs/formulas.md'), 'utf8');
  const language = manual.slice(manual.indexOf('## The language'), manual.indexOf('## What each place'));
  const described = [...language.matchAll(/`([a-z_]+)\(/g)].map((match) => match[1]);
  expect(FUNCTIONS.map(({ name }) => name)).toEqual(expect.arrayContaining(described));
});
