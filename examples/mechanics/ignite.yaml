# Ignite: a fire spell's critical hit burns for 40% more over 4 s. Two in a row give a hot streak.
include: shared/blows.yaml
tags: [Spell.Fire]
effects:
  Pyromancy:
    duration: infinite
    variables: {streak: 0}
    triggers:
      kind: dealt
      tags: Spell.Fire
      steps:
        - {if: event.Critical, apply: Ignite, to: event.target, caller: {Data.Damage: 10% * event.dealt}}
        - {set: streak, to: "if(event.Critical, streak + 1, 0)"}
        - {if: streak == 2, then: [{apply: HotStreak}, {set: streak, to: 0}]}
  Ignite: {duration: 4, period: 1, tick_on_apply: false, modifiers: {attribute: Damage, add: caller.Data.Damage}}
  HotStreak: {duration: 10}
abilities:
  Fireball: {tags: Spell.Fire, steps: {damage: 5}}

scenario:
  actors:
    mage: {sets: Combat, abilities: Fireball, base: {CritChance: 0.5, CritMultiplier: 2, Power: 1}}
    orc: {sets: Combat}
  script:
    - {apply: Pyromancy, actor: mage}
    - {fix_roll: pass, actor: mage, times: 1}
    - {fix_roll: fail, actor: mage, times: 1}
    - {fix_roll: pass, actor: mage}
    - {activate: Fireball, actor: mage, target: orc}
    - {activate: Fireball, actor: mage, target: orc}
    - {activate: Fireball, actor: mage, target: orc}
    # A critical blow is no fire spell, and the ticks do not break the streak.
    - {apply: Blow, actor: orc, source: mage}
    - {advance: 4}
    - {expect: orc, value: {Health: 100 - 25 - 2 - 8}}
    - {expect: mage, stacks: {HotStreak: 0}}
    - {activate: Fireball, actor: mage, target: orc}
    - {expect: mage, stacks: {HotStreak: 1}}
