# Proc: on dealing damage there is a 20% chance, once in 3 s at most, that the next spell is free and instant.
include: shared/blows.yaml
tags: [Spell]
attribute_sets:
  Caster: {Mana: 30}
effects:
  Focus: {duration: infinite, triggers: {kind: dealt, chance: 20%, gap: 3, steps: {apply: Surge, to: self}}}
  Surge:
    duration: 15
    stacking: {limit: 1}
    spends_stacks: 1
    modifiers: [{number: cost, if_spec: Spell, multiply: 0}, {number: cast_time, if_spec: Spell, multiply: 0}]
abilities:
  Fireball: {tags: Spell, cost: {Mana: 25}, numbers: {cast_time: 2}, steps: [{wait: cast_time}, commit, {damage: 10}]}
  Kick: {cost: {Mana: 5}, steps: {damage: 1}}

scenario:
  actors:
    mage: {sets: [Combat, Caster], abilities: [Fireball, Kick]}
    orc: {sets: Combat}
  script:
    - {apply: Focus, actor: mage}
    - {fix_roll: 0.2, effect: Focus, times: 1}
    - {fix_roll: 0.19, effect: Focus}
    - {apply: Blow, actor: orc, source: mage}
    - {expect: mage, stacks: {Surge: 0}}
    # A cast that is under way when it comes is neither hastened nor free, and does not use it up.
    - {activate: Fireball, actor: mage, target: orc}
    - {apply: Blow, actor: orc, source: mage}
    - {advance: 1.9}
    - {expect: orc, value: {Health: 80}}
    - {advance: 0.1}
    - {expect: mage, value: {Mana: 5}, stacks: {Surge: 1}}
    # Nor does what is no spell.
    - {activate: Kick, actor: mage, target: orc}
    - {expect: mage, value: {Mana: 0}, stacks: {Surge: 1}}
    # The next spell needs no Mana and no time. Its own hit is within the 3 s.
    - {activate: Fireball, actor: mage, target: orc}
    - {expect: orc, value: {Health: 59}}
    - {expect: mage, value: {Mana: 0}, stacks: {Surge: 0}}
    - {activate: Fireball, actor: mage, target: orc, refused: cost}
    - {advance: 0.9}
    - {apply: Blow, actor: orc, source: mage}
    - {expect: mage, stacks: {Surge: 0}}
    - {advance: 0.1}
    - {apply: Blow, actor: orc, source: mage}
    - {expect: mage, stacks: {Surge: 1}}
