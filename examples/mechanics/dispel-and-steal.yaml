# Dispel and steal: remove the newest 2 magic debuffs, and move one buff to the caster with its time left.
tags: [Debuff.Magic, Debuff.Bleed, Buff]
attribute_sets:
  Stats: {Speed: 100}
effects:
  Chill: {duration: 10, tags: Debuff.Magic, modifiers: {attribute: Speed, add: -10}}
  Hex: {extends: Chill}
  Doom: {extends: Chill}
  Cut: {extends: Chill, tags: Debuff.Bleed}
  Rush: {duration: 8, tags: Buff, stacking: {}, modifiers: {attribute: Speed, add: 10 * level}}
  Ward: {duration: 20, tags: Buff}
  Seal: {duration: 1, immune_to: Buff}
abilities:
  Dispel: {steps: {remove: any, tags: Debuff.Magic, order: newest, limit: 2}}
  Steal:                                     # It cools down only if it has taken something.
    cooldown: 1
    steps: {transfer: any, tags: Buff, order: newest, limit: 1, then: commit}

scenario:
  actors:
    mage: {sets: Stats, abilities: [Dispel, Steal]}
    knight: {sets: Stats}
    ogre: {sets: Stats}
  script:
    - {apply: Chill, actor: knight}
    - {apply: Hex, actor: knight}
    - {apply: Doom, actor: knight}
    - {apply: Cut, actor: knight}
    - {activate: Dispel, actor: mage, target: knight}
    - {expect: knight, stacks: {Chill: 1, Hex: 0, Doom: 0, Cut: 1}, value: {Speed: 80}}
    - {activate: Dispel, actor: mage, target: knight}
    - {activate: Dispel, actor: mage, target: knight}
    - {expect: knight, stacks: {Chill: 0, Cut: 1}, value: {Speed: 90}}

    - {activate: Steal, actor: mage, target: knight}
    - {apply: Ward, actor: ogre}
    - {apply: Rush, actor: ogre, level: 3, stacks: 2}
    # A buff that the caster would refuse stays where it is.
    - {apply: Seal, actor: mage}
    - {activate: Steal, actor: mage, target: ogre}
    - {expect: ogre, stacks: {Rush: 2, Ward: 1}}
    - {advance: 3}
    - {activate: Steal, actor: mage, target: ogre}
    - {expect: ogre, stacks: {Rush: 0, Ward: 1}, value: {Speed: 100}}
    - {expect: mage, stacks: {Rush: 2}, remaining: {Rush: 5}, value: {Speed: 160}}
    - {activate: Steal, actor: mage, target: ogre, refused: cooldown}
    - {advance: 5}
    - {expect: mage, value: {Speed: 100}}
