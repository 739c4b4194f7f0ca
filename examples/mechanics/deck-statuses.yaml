# Deck-builder statuses: Poison deals its stacks at its owner's turn, and loses one. Block is lost each turn.
# Vulnerable is times 1.5, rounded down.
include: shared/blows.yaml
clocks: Turn
effects:
  Poison:
    duration: infinite
    clock: Turn
    period: 1
    tick_on_apply: false
    stacking: {by: target}
    triggers: {kind: tick, steps: [{damage: stacks, from: last_stand}, {remove: this, stacks: 1}]}
  Block: {duration: 1, clock: Turn, modifiers: {attribute: Shield, add: 5}}
  Vulnerable:
    duration: 2
    clock: Turn
    stacking: {duration: extend, limit: 1}
    on_incoming: {stage: bonus, steps: {set: event.amount, to: floor(event.amount * 1.5)}}

scenario:
  actors:
    hero: {sets: Combat, base: {Power: 7}}
    slime: {sets: Combat}
  script:
    # Neither the clock on the wall nor the hero's turn is the slime's turn.
    - {apply: Poison, actor: slime, source: hero, stacks: 3}
    - {advance: 100}
    - {advance: 1, clock: Turn, actor: hero}
    - {expect: slime, value: {Health: 100}}
    - {advance: 1, clock: Turn, actor: slime}
    - {expect: slime, value: {Health: 97}, stacks: {Poison: 2}}
    # Two blows of 7 are 10 each, and Vulnerable twice only lasts longer. Block takes the first 10.
    - {apply: Vulnerable, actor: slime, source: hero}
    - {apply: Vulnerable, actor: slime, source: hero}
    - {apply: Block, actor: slime}
    - {apply: Block, actor: slime}
    - {apply: Blow, actor: slime, source: hero}
    - {apply: Blow, actor: slime, source: hero}
    - {expect: slime, value: {Health: 87, Shield: 0}, remaining: {Vulnerable: 4}}
    # Poison is no attack: it is not increased, and not blocked. Block that is unspent is lost.
    - {apply: Block, actor: slime}
    - {apply: Poison, actor: slime, source: hero, stacks: 2}
    - {advance: 1, clock: Turn, actor: slime}
    - {expect: slime, value: {Health: 83, Shield: 0}, stacks: {Poison: 3}}
    # 3, 2 and 1, and then it is gone, as is Vulnerable.
    - {advance: 5, clock: Turn, actor: slime}
    - {expect: slime, value: {Health: 77}, stacks: {Poison: 0}}
    - {apply: Blow, actor: slime, source: hero}
    - {expect: slime, value: {Health: 70}}
