# Finisher: it needs 1 point, spends up to 5, and scales with those spent.
stock: rpg
attribute_sets:
  Rogue: {Energy: 100, Combo: {min: 0, max: 7}}
abilities:
  Stab:
    steps: {damage: 5, then: {change: Combo, by: 1, of: self}}
  Eviscerate:
    cost: {Energy: 35, Combo: "clamp(Combo, 1, 5)"}
    steps: [{wait: 0.5}, {damage: 10 + 15 * spent(Combo)}]

scenario:
  actors:
    rogue: {sets: [Combat, Rogue], abilities: [Stab, Eviscerate]}
    ogre: {sets: Combat, base: {MaxHealth: 1000, Health: 1000}}
  script:
    - {activate: Eviscerate, actor: rogue, target: ogre, refused: cost}
    # A point that is gained during the swing is kept for the next one.
    - {activate: Stab, actor: rogue, target: ogre}
    - {activate: Eviscerate, actor: rogue, target: ogre}
    - {activate: Stab, actor: rogue, target: ogre}
    - {advance: 0.5}
    - {expect: ogre, value: {Health: 965}}
    - {expect: rogue, value: {Combo: 1, Energy: 65}}
    # Of 7 points it spends 5.
    - {set_base: {Combo: 7}, actor: rogue}
    - {activate: Eviscerate, actor: rogue, target: ogre}
    - {advance: 0.5}
    - {expect: ogre, value: {Health: 880}}
    # With too little Energy it spends no points.
    - {activate: Eviscerate, actor: rogue, target: ogre, refused: cost}
    - {expect: rogue, value: {Combo: 2, Energy: 30}}
