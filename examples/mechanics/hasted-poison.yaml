# Hasted poison: its period follows Haste while it runs, and a last part-tick deals its share.
stock: combat
attribute_sets:
  Stats: {Haste: 0}
effects:
  Poison:
    duration: 7
    period: 2 / (1 + source.Haste / 100)
    live_period: true
    partial_tick: true
    tick_on_apply: false
    modifiers: {attribute: Damage, add: 10}
  Frenzy: {duration: 2.25, modifiers: {attribute: Haste, add: 100}}

scenario:
  actors:
    rogue: {sets: [Combat, Stats]}
    ogre: {sets: Combat}
    troll: {sets: Combat}
  script:
    # With no haste: three ticks, and half of one.
    - {apply: Poison, actor: troll, source: rogue}
    - {advance: 6.9}
    - {expect: troll, value: {Health: 70}}
    - {advance: 0.1}
    - {expect: troll, value: {Health: 65}, stacks: {Poison: 0}}
    # Half a tick is earned when haste comes, so the other half takes 0.5 s.
    - {apply: Poison, actor: ogre, source: rogue}
    - {advance: 1}
    - {apply: Frenzy, actor: rogue}
    - {advance: 0.4}
    - {expect: ogre, value: {Health: 100}}
    - {advance: 0.1}
    - {expect: ogre, value: {Health: 90}}
    # Haste ends at 3.25 s with three quarters of the third tick earned, which comes at 3.75 s.
    - {advance: 2.2}
    - {expect: ogre, value: {Health: 80}}
    - {advance: 0.05}
    - {expect: ogre, value: {Health: 70}}
    # The rogue's end leaves the pace as it was. In all, 4.75 s at 5 and 2.25 s at 10.
    - {destroy: rogue}
    - {advance: 4}
    - {expect: ogre, value: {Health: 53.75}, stacks: {Poison: 0}}
