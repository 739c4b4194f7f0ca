# Echo: the next attack this turn happens twice, and is paid for once.
tags: [Card.Attack]
clocks: Turn
attribute_sets:
  Stats: {Health: 100, Energy: 5}
effects:
  Doubled:
    duration: 1
    clock: Turn
    triggers: {kind: activated, tags: Card.Attack, steps: [echo, end]}
  Cut: {modifiers: {attribute: Health, add: -6}}
abilities:
  DoubleTap: {cost: {Energy: 1}, steps: {apply: Doubled, to: self}}
  Strike: {tags: Card.Attack, cost: {Energy: 1}, steps: {apply: Cut}}
  Whirlwind: {tags: Card.Attack, cost: {Energy: Energy}, steps: {repeat: spent(Energy), steps: {apply: Cut}}}

scenario:
  actors:
    hero: {sets: Stats, abilities: [DoubleTap, Strike, Whirlwind]}
    slime: {sets: Stats}
  script:
    - {activate: DoubleTap, actor: hero}
    - {activate: Strike, actor: hero, target: slime}
    - {expect: slime, value: {Health: 88}}
    - {expect: hero, value: {Energy: 3}}
    # Only the next one.
    - {activate: Strike, actor: hero, target: slime}
    - {expect: slime, value: {Health: 82}}
    # Only this turn.
    - {activate: DoubleTap, actor: hero}
    - {advance: 1, clock: Turn}
    - {activate: Strike, actor: hero, target: slime}
    - {expect: slime, value: {Health: 76}}
    # Two of them make three, and neither is used up by a card that is no attack. Each echo has the
    # 3 Energy that were spent, though none is left.
    - {set_base: {Energy: 5}, actor: hero}
    - {activate: DoubleTap, actor: hero}
    - {activate: DoubleTap, actor: hero}
    - {activate: Whirlwind, actor: hero, target: slime}
    - {expect: slime, value: {Health: 22}}
    - {expect: hero, value: {Energy: 0}, stacks: {Doubled: 0}}
