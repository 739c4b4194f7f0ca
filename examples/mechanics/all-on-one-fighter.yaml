# Mechanics that were written apart, on one fighter. The stages put them in order.
include: [cheat-death.yaml, elements.yaml, guardian.yaml, overheal.yaml, parry.yaml, stagger.yaml, third-hit.yaml, thorns.yaml, timed-shields.yaml]
abilities:
  Maul: {steps: {damage: 150, tags: [Weight.Heavy, Reach.Melee]}}

scenario:
  actors:
    monk: {sets: Combat, base: {Armour: 100}, abilities: Parry, team: order, at: [0, 0, 0], facing: [-1, 0, 0]}
    paladin: {sets: Combat, base: {MaxHealth: 200, Health: 200}, abilities: Guard, team: order, at: [2, 0, 0]}
    ogre: {sets: [Combat, Rpg], base: {MaxHealth: 500, Health: 300, CritChance: 1, LifeSteal: 0.5}, abilities: Maul, at: [-1, 0, 0]}
  script:
    - {apply: Thorns, actor: monk}
    - {apply: CheatDeath, actor: monk}
    - {apply: Overheal, actor: monk}
    - {apply: Stagger, actor: monk}
    - {apply: SilverBolts, actor: ogre}
    - {apply: Mending, actor: monk, caller: {Data.Damage: 10}}
    - {apply: Barrier, actor: monk}
    - {activate: Guard, actor: paladin, target: monk}
    # A parried blow reaches no later stage: nothing is shared, staggered, absorbed, returned, counted or stolen.
    - {activate: Parry, actor: monk}
    - {activate: Maul, actor: ogre, target: monk}
    - {expect: monk, value: {Health: 100, Shield: 110}, stacks: {Silvered: 0}}
    - {expect: paladin, value: {Health: 200}}
    - {expect: ogre, value: {Health: 300}, stacks: {Reeling: 1}}
    - {advance: 0.2}
    - {apply: Frozen, actor: monk}
    # 150 shatters for 300, is critical for 600, and is 300 after armour. The paladin takes 90, and 84 is
    # staggered. Of the other 126, the barrier takes 100 and the overheal 10.
    - {activate: Maul, actor: ogre, target: monk}
    - {expect: monk, value: {Health: 84, Shield: 0}, stacks: {Frozen: 0, Barrier: 0, Silvered: 1}}
    - {expect: paladin, value: {Health: 110}}
    # The ogre steals 8, and takes the burst's 25 and the thorns' 3.2.
    - {expect: ogre, value: {Health: 279.8}}
    # A tick of the stagger is secondary: no thorns, no life steal, no share, and no count.
    - {advance: 3}
    - {expect: monk, value: {Health: 21}, stacks: {Silvered: 1}}
    - {expect: ogre, value: {Health: 279.8}}
    # The paladin takes 45. The 63 that lands would kill, so only 20 is lost. The ogre steals 10, and takes 4.
    - {activate: Maul, actor: ogre, target: monk}
    - {activate: Maul, actor: ogre, target: monk}
    - {expect: monk, value: {Health: 1}, stacks: {Untouchable: 1, Silvered: 2}}
    - {expect: ogre, value: {Health: 285.8}}
    - {expect: paladin, value: {Health: 65}}
    # The stagger still has to be paid once the immunity is over.
    - {advance: 1.5}
    - {expect: monk, value: {Health: 1}}
    - {advance: 1.5}
    - {expect: monk, tag_count: {State.Dead: 1}}
