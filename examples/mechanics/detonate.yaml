# Detonate: at 5 stacks, or on a finisher, they are spent for 20 each.
stock: rpg
constants: {PerStack: 20}
effects:
  Volatile:
    duration: 6
    stacking: {by: source, limit: 5}
    until: {if: stacks == 5, steps: {damage: PerStack * stacks}}
abilities:
  Detonate:
    steps: {remove: Volatile, applied_by: self, into: taken, then: {damage: PerStack * taken}}

scenario:
  actors:
    mage: {sets: Combat, abilities: Detonate}
    ally: {sets: Combat}
    ogre: {sets: Combat, base: {MaxHealth: 1000, Health: 1000}}
  script:
    - {apply: Volatile, actor: ogre, source: mage, stacks: 4}
    - {expect: ogre, value: {Health: 1000}}
    - {apply: Volatile, actor: ogre, source: mage}
    - {expect: ogre, value: {Health: 900}, stacks: {Volatile: 0}}
    # The finisher spends only its caster's stacks, and with none it does nothing.
    - {apply: Volatile, actor: ogre, source: mage, stacks: 3}
    - {apply: Volatile, actor: ogre, source: ally, stacks: 2}
    - {activate: Detonate, actor: mage, target: ogre}
    - {expect: ogre, value: {Health: 840}, stacks: {Volatile: 2}}
    - {activate: Detonate, actor: mage, target: ogre}
    - {expect: ogre, value: {Health: 840}, stacks: {Volatile: 2}, events: {Event.Hit: 2}}
    # Stacks that run out, or are dispelled, deal nothing.
    - {advance: 6}
    - {apply: Volatile, actor: ogre, source: mage, stacks: 4}
    - {remove: Volatile, actor: ogre}
    - {expect: ogre, value: {Health: 840}, stacks: {Volatile: 0}}
    # Seven at once are five.
    - {apply: Volatile, actor: ogre, source: mage, stacks: 7}
    - {expect: ogre, value: {Health: 740}, stacks: {Volatile: 0}}
