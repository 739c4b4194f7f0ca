# Spellblade: a sword deals 10 to 20. After a spell, its next hit adds the wielder's base Power as true damage.
stock: rpg
tags: [Spell, Attack]
effects:
  Sheen: {duration: infinite, triggers: {kind: activated, tags: Spell, gap: 1.5, steps: {apply: Charged}}}
  Charged:
    duration: 10
    until: {kind: dealt, tags: Attack, steps: {damage: base(Power), to: event.target, tags: Damage.True}}
abilities:
  Spark: {tags: Spell, steps: {damage: 1}}
  Slash: {tags: Attack, steps: [{random: blow, from: 10, to: 20, whole: true}, {damage: blow}]}

scenario:
  actors:
    hero: {sets: Combat, abilities: [Spark, Slash], base: {Power: 7}}
    orc: {sets: Combat}
  script:
    - {apply: Sheen, actor: hero}
    - {fix_roll: 0, ability: Slash, times: 1}
    - {fix_roll: 1, ability: Slash}
    - {activate: Spark, actor: hero, target: orc}
    - {activate: Slash, actor: hero, target: orc}
    - {expect: orc, value: {Health: 100 - 1 - 10 - 7}}
    # Another spell within 1.5 s does not charge it again.
    - {activate: Spark, actor: hero, target: orc}
    - {activate: Slash, actor: hero, target: orc}
    - {expect: orc, value: {Health: 82 - 1 - 20}}
