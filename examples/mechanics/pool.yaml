# Pool: lasts 6 s on the ground. Two that overlap act as one, and the older gets the credit. Leaving keeps the slow for 1 s.
include: shared/blows.yaml
attribute_sets: {Legs: {Speed: 10}}
templates:
  Tar:
    duration: 6
    touch: {radius: 3, whom: enemies}
    triggers:
      - {kind: touch, steps: {apply: InTar, to: event.target, source: self, duration: remaining}}
      - {kind: leave, steps: {remove: InTar, from: event.target, applied_by: self}}
effects:
  InTar: {duration: 6, on_apply: [Mired, Scalded]}       # One for each pool.
  Mired: {duration: infinite, stacking: {limit: 1}, modifiers: {attribute: Speed, multiply: 0.6}}
  Scalded:
    {duration: infinite, stacking: {limit: 1}, period: 1, tick_on_apply: false,
     triggers: {kind: tick, steps: {pick: InTar, order: least_time, limit: 1, steps: {damage: 10, source: owner_of(picked.source)}}},
     until: "stacks(InTar) == 0", finally: [{remove: Mired}, {apply: Mired, duration: 1}]}
abilities:
  Spill: {steps: {spawn: Tar, at: aim}}

scenario:
  actors:
    witch: {sets: [Combat, Rpg], base: {Health: 10, LifeSteal: 1}, team: blue, abilities: Spill, at: [0, 0, 0]}
    pupil: {sets: [Combat, Rpg], base: {Health: 10, LifeSteal: 1}, team: blue, abilities: Spill, at: [10, 0, 0]}
    troll: {sets: [Combat, Legs], team: red, at: [10, 0, 0]}
    imp: {sets: [Combat, Legs], team: red, at: [10, 0, 2]}
    first: {template: Tar, absent: true}
  script:
    - {activate: Spill, actor: witch, target: troll}
    - {advance: 1.5}
    - {expect: troll, value: {Health: 90, Speed: 6}}
    # A second pool adds nothing. Life steal shows who has the credit.
    - {activate: Spill, actor: pupil, target: troll}
    - {advance: 1}
    - {expect: troll, value: {Health: 80, Speed: 6}}
    - {expect: witch, value: {Health: 50}}
    - {expect: pupil, value: {Health: 10}}
    - {move: [10, 0, 5], actor: imp}
    - {advance: 0.95}
    - {expect: imp, value: {Health: 80, Speed: 6}}
    - {advance: 0.1}
    - {expect: imp, value: {Health: 80, Speed: 10}}
    # The first pool goes at 6 s, and the ticks just after 6 s and 7 s are the pupil's.
    - {advance: 2.55}
    - {expect: first, exists: false}
    - {expect: witch, value: {Health: 80}}
    - {expect: pupil, value: {Health: 20}}
    # The second goes at 7.5 s, and its slow a second later.
    - {advance: 2.3}
    - {expect: troll, value: {Health: 30, Speed: 6}}
    - {advance: 0.2}
    - {expect: troll, value: {Health: 30, Speed: 10}}
    # One who steps out and straight back in stays slowed.
    - {activate: Spill, actor: witch, target: imp}
    - {advance: 0.1}
    - {move: [10, 0, 9], actor: imp}
    - {advance: 0.1}
    - {move: [10, 0, 5], actor: imp}
    - {advance: 1.5}
    - {expect: imp, value: {Health: 70, Speed: 6}}
