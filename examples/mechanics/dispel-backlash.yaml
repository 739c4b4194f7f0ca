# Backlash: whoever dispels or cleanses the curse takes 30. If it runs out, nobody does.
stock: rpg
tags: [Debuff.Magic]
effects:
  Curse: {duration: 8, tags: Debuff.Magic, triggers: {kind: removed, steps: {damage: 30, to: event.source}}}
  Cleansing: {removes: Debuff}
abilities:
  Dispel: {steps: {remove: any, tags: Debuff.Magic}}

scenario:
  actors:
    warlock: {sets: Combat}
    knight: {sets: Combat}
    priest: {sets: Combat, abilities: Dispel}
  script:
    - {apply: Curse, actor: knight, source: warlock}
    - {activate: Dispel, actor: priest, target: knight}
    - {expect: priest, value: {Health: 70}}
    - {apply: Curse, actor: knight, source: warlock}
    - {apply: Cleansing, actor: knight, source: priest}
    - {apply: Curse, actor: knight, source: warlock}
    - {advance: 8}
    - {expect: priest, formula: {Health: 40, knight.Health: 100, warlock.Health: 100}}
