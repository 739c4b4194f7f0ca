# Mechanics that were written apart, on one fighter. The stages put them in order.
include: [cheat-death.yaml, elements.yaml, overheal.yaml, stagger.yaml, third-hit.yaml, thorns.yaml, timed-shields.yaml]
abilities:
  Maul: {steps: {damage: 100, tags: Weight.Heavy}}

scenario:
  actors:
    monk: {sets: Combat, base: {Armour: 100}}
    ogre: {sets: [Combat, Rpg], base: {MaxHealth: 500, Health: 300, CritChance: 1, LifeSteal: 0.5}, abilities: Maul}
  script:
    - {apply: Thorns, actor: monk}
    - {apply: CheatDeath, actor: monk}
    - {apply: Overheal, actor: monk}
    - {apply: Stagger, actor: monk}
    - {apply: Frozen, actor: monk}
    - {apply: SilverBolts, actor: ogre}
    - {apply: Mending, actor: monk, caller: {Data.Damage: 10}}
    - {apply: Barrier, actor: monk}
    # 100 shatters for 200, is critical for 400, and is 200 after armour. 80 is staggered. Of the other
    # 120, the barrier takes 100 and the overheal 10.
    - {activate: Maul, actor: ogre, target: monk}
    - {expect: monk, value: {Health: 90, Shield: 0}, stacks: {Frozen: 0, Barrier: 0, Silvered: 1}}
    # The ogre steals 5, and takes the burst's 25 and the thorns' 2.
    - {expect: ogre, value: {Health: 278}}
    # A tick of the stagger is secondary: no thorns, no life steal, and no count.
    - {advance: 3}
    - {expect: monk, value: {Health: 30}, stacks: {Silvered: 1}}
    - {expect: ogre, value: {Health: 278}}
    # 60 would kill, so only 29 is lost. The ogre steals 14.5, and takes 5.8.
    - {activate: Maul, actor: ogre, target: monk}
    - {activate: Maul, actor: ogre, target: monk}
    - {expect: monk, value: {Health: 1}, stacks: {Untouchable: 1, Silvered: 2}}
    - {expect: ogre, value: {Health: 286.7}}
    # The stagger still has to be paid once the immunity is over.
    - {advance: 1.5}
    - {expect: monk, value: {Health: 1}}
    - {advance: 1.5}
    - {expect: monk, tag_count: {State.Dead: 1}}
