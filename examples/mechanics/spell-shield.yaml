# Spell shield: it stops the whole of the next spell, and no attack. A mirror sends their damage back.
stock: rpg
tags: [Spell]
effects:
  Veil:
    duration: infinite
    on_incoming:
      - {stage: avoid, if: Spell, steps: [block, {change_time: this, at_most: 0.01}]}
      - {if: event.ability.Spell, steps: [block, {change_time: this, at_most: 0.01}]}
  Mirror:
    duration: 5
    on_incoming: {stage: avoid, if: Spell, steps: {redirect: event.source}}
  Stunned: {duration: 2}
abilities:
  Bolt: {tags: Spell, steps: [{damage: 10}, {apply: Stunned}]}
  Punch: {steps: {damage: 1}}

scenario:
  actors:
    mage: {sets: Combat, abilities: [Bolt, Punch]}
    monk: {sets: Combat}
  script:
    - {apply: Veil, actor: monk}
    - {activate: Punch, actor: mage, target: monk}
    - {activate: Bolt, actor: mage, target: monk}
    - {advance: 1}
    - {expect: monk, value: {Health: 99}, stacks: {Stunned: 0, Veil: 0}}
    - {activate: Bolt, actor: mage, target: monk}
    - {expect: monk, value: {Health: 89}, stacks: {Stunned: 1}}
    - {apply: Mirror, actor: monk}
    - {activate: Bolt, actor: mage, target: monk}
    - {expect: monk, formula: {Health: 89, mage.Health: 90}}
