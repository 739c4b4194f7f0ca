// Content that the tests of the report and of Try play.
import { join } from 'node:path';
import { ROOT } from './harness';

export const SMALL = `
tags: [Wet, Stunned]
attribute_sets: {Stats: {Speed: {base: 10, min: 3}, Mana: 5}}
effects:
  Slow: {duration: 4, modifiers: {attribute: Speed, multiply: 0.5, group: legs}}
  Limp: {duration: 6, modifiers: {attribute: Speed, multiply: 0.75, group: legs}}
  Mud: {duration: 1, grants_tags: Wet, stacking: {}, modifiers: {attribute: Speed, add: -3}}
  Dry: {apply_if: Stunned}
abilities: {Run: {cost: {Mana: 4}, cooldown: 5, steps: {wait: 1}}}
scenario:
  actors: {hero: {sets: Stats, abilities: Run}, orc: {sets: Stats}}
  script:
    - {advance: 1}
    - {activate: Run, actor: hero}
    - {apply: Slow, actor: hero, source: orc}
    - {apply: Limp, actor: hero}
    - {advance: 2}
    - {activate: Run, actor: hero, refused: true}
    - {apply: Mud, actor: hero}
    - {apply: Mud, actor: hero}
    - {apply: Dry, actor: orc, refused: true}
    - {advance: 6}
    - {destroy: orc}
    - {advance: 1}
`;

export const FORMULAS = `
attribute_sets:
  Stats: {Health: {base: 200, max: 150 + 2 * Armour}, Power: 50, Armour: 40, <b>Luck: 3}
effects:
  Hit:
    modifiers: {attribute: Health, add: -(40 + 0.6 * source.Power) * 100 / (100 + target.Armour)}
  Vigour: {duration: 5, modifiers: {attribute: Health, add: 2 * target."<b>Luck"}}
scenario:
  actors: {hero: {sets: Stats}, orc: {sets: Stats}}
  script:
    - {advance: 1}
    - {apply: Vigour, actor: hero}
    - {apply: Hit, actor: hero, source: orc}
    - {advance: 2}
`;

export const GROUND = `
stock: combat
volumes: {Pit: {centre: [-6, 0, 6], radius: 2}}
graphs: {Level: {nodes: {step: {kind: touch, volume: Pit, then: hurt}, hurt: {kind: damage, amount: 1}}}}
templates:
  Arrow: {touch: {radius: 0.1, whom: enemies, max: 1}, triggers: {kind: touch, steps: {damage: 500, to: event.target}}}
  Gust: {duration: 1, touch: {shape: cone, radius: 4, angle: 90}}
abilities:
  Shoot: {steps: {spawn: Arrow, toward: target, speed: 10}}
  Blow: {steps: {spawn: Gust}}
scenario:
  actors:
    hero: {sets: Combat, team: red, at: [-5, 0, 0], facing: [0, 0, -1], radius: 1, abilities: [Shoot, Blow]}
    orc: {sets: Combat, team: blue, at: [6, 0, 0], radius: 1}
  script:
    - {start_level: Level}
    - {advance: 1}
    - {wall: [0, 0, 3], to: [0, 0, 7], thickness: 1}
    - {activate: Shoot, actor: hero, target: orc}
    - {activate: Blow, actor: hero}
    - {advance: 2}
    - {move: [-5, 0, -6], actor: hero}
    - {advance: 1}
    - {expect: orc, matches: State.Dead}
`;

export const ODD_NAMES = [
  '</script><script>hacked=1</script>',
  '<!--<script>',
  '<img src=x onerror=hacked=1>',
  'a\u2028b\u2029c &amp; \\u0041 ${hacked=1}',
  '__proto__',
  `from \u202eright to left \u{1f525} ${'long '.repeat(60)}end`,
] as const;

function byName(make: (name: string, index: number) => unknown) {
  return Object.fromEntries(ODD_NAMES.map((name, index) => [name, make(name, index)]));
}

/** Each of those names is a tag, an attribute, an effect, an actor and a team. */
export const ODDLY_NAMED = {
  tags: ODD_NAMES,
  attribute_sets: { Stats: byName(() => 1) },
  effects: byName((name) => ({ duration: 1, grants_tags: name, modifiers: { attribute: name, add: 1 } })),
  scenario: {
    actors: byName((name, index) => ({ sets: 'Stats', team: name, at: [index, 0, index] })),
    script: [...ODD_NAMES.map((name) => ({ apply: name, actor: name })), { advance: 2 }, { expect: ODD_NAMES[0], matches: 'true' }],
    fight: { time_limit: 1, defeated_if: 'false', health: ODD_NAMES[0] },
  },
};

function immortals(example: string, count: number, seconds: number, make: (index: number) => object): string {
  const actor = (index: number) => ({
    team: ['red', 'blue'][index % 2],
    sets: 'Combat',
    base: { MaxHealth: 1e6, Health: 1e6, CritChance: 0.2 },
    ...make(index),
  });
  const actors = Object.fromEntries(Array.from({ length: count }, (_, index) => [`fighter ${index}`, actor(index)]));
  return JSON.stringify({ include: join(ROOT, 'examples/balance', example), scenario: { fight: { time_limit: seconds }, actors } });
}

/** Two teams that fight with the duel's abilities, and cannot fall. */
export function crowd(count: number, seconds: number): string {
  const abilities = ['Bash', 'Enrage', 'Cleave', 'Slash'];
  return immortals('duel.yaml', count, seconds, () => ({ abilities, priorities: abilities, pick: 'random', reaction: { min: 0.1, max: 0.3 } }));
}

/** Two teams that close in from afar, and shoot the ambush's arrows. */
export function marching(count: number, seconds: number): string {
  return immortals('ambush.yaml', count, seconds, (index) => ({
    at: [(index % 2 ? 1 : -1) * (60 + (index % 7) * 10), 0, index - count / 2],
    radius: 0.5,
    abilities: 'Volley',
    priorities: 'Volley',
    pick: 'nearest',
  }));
}
