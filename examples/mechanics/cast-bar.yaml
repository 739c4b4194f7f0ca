# Cast bar: spells share a 1.5 s cooldown. Damage delays a cast twice at most. An interrupt locks that school for 4 s.
include: shared/blows.yaml
tags: [Spell.Fire, Spell.Frost, Cooldown.Global]
effects:
  FireLock: {duration: 4, blocks_abilities: Spell.Fire}
  FrostLock: {duration: 4, blocks_abilities: Spell.Frost}
abilities:
  Fireball:
    tags: Spell.Fire
    blocks: Spell
    numbers: {cast_time: 2}
    cooldown: {duration: 1.5, tags: Cooldown.Global}
    steps: [{wait: cast_time}, {damage: 10}]
    triggers: {kind: damaged, max: 2, steps: {change_wait: this, by: 0.5}}
  Scorch: {extends: Fireball, numbers: {cast_time: 0}}
  Frostbolt: {extends: Fireball, tags: Spell.Frost}
  Kick:
    steps:
      - {cancel: any, tags: Spell.Fire, then: {apply: FireLock}}
      - {cancel: any, tags: Spell.Frost, then: {apply: FrostLock}}

scenario:
  actors:
    mage: {sets: Combat, abilities: [Fireball, Scorch, Frostbolt]}
    rogue: {sets: Combat, abilities: Kick}
  script:
    - {activate: Scorch, actor: mage, target: rogue}
    - {advance: 1.4}
    - {expect: rogue, value: {Health: 90}}
    - {activate: Frostbolt, actor: mage, target: rogue, refused: cooldown}
    - {advance: 0.1}
    # Three blows make a cast of 2 s last 3 s, and nothing else is cast meanwhile.
    - {activate: Fireball, actor: mage, target: rogue}
    - {advance: 1}
    - {apply: Blow, actor: mage, source: rogue}
    - {apply: Blow, actor: mage, source: rogue}
    - {apply: Blow, actor: mage, source: rogue}
    - {advance: 1.9}
    - {expect: rogue, value: {Health: 90}}
    - {activate: Scorch, actor: mage, target: rogue, refused: blocked_by_ability}
    - {advance: 0.1}
    - {expect: rogue, value: {Health: 80}}
    # With no cast to interrupt, a kick locks nothing. The next cast can be delayed afresh.
    - {activate: Kick, actor: rogue, target: mage}
    - {activate: Fireball, actor: mage, target: rogue}
    - {apply: Blow, actor: mage, source: rogue}
    - {advance: 2.4}
    - {expect: mage, running: {Fireball: 1}}
    # An interrupt locks all of fire, and none of frost.
    - {activate: Kick, actor: rogue, target: mage}
    - {activate: Scorch, actor: mage, target: rogue, refused: blocked_by_ability}
    - {activate: Frostbolt, actor: mage, target: rogue}
    - {advance: 3.9}
    - {expect: rogue, value: {Health: 70}}
    - {activate: Fireball, actor: mage, target: rogue, refused: blocked_by_ability}
    - {advance: 0.1}
    - {activate: Fireball, actor: mage, target: rogue}
