# Channel: pays each tick, and ends on movement, on range, on the target's death, or when it cannot pay.
include: shared/blows.yaml
attribute_sets:
  Spirit: {Mana: {base: 100, min: 0}}
abilities:
  Drain:
    range: 10
    targets: enemies
    cost: {Mana: 5}
    until: [moved, {kind: death, on: target}, distance > range]
    steps: {repeat: forever, every: 0.5, steps: [commit, {damage: 10, tags: Damage.Magic}]}

scenario:
  actors:
    witch: {sets: [Combat, Spirit], abilities: Drain, team: coven, at: [0, 0, 0]}
    orc: {sets: Combat, team: horde, at: [11, 0, 0]}
  script:
    # A refusal costs nothing.
    - {activate: Drain, actor: witch, refused: no_target}
    - {activate: Drain, actor: witch, target: orc, refused: range}
    - {move: [10, 0, 0], actor: orc}
    # It ticks at 0, 0.5 and 1, and the target then walks out of range.
    - {activate: Drain, actor: witch, target: orc}
    - {advance: 1.2}
    - {move: [10.1, 0, 0], actor: orc}
    - {expect: witch, running: {Drain: 0}, formula: {Mana: 85, orc.Health: 70}}
    # Turning is no movement, but a step is.
    - {move: [5, 0, 0], actor: orc}
    - {aim: orc, actor: witch}
    - {activate: Drain, actor: witch}
    - {face: orc, actor: witch}
    - {advance: 0.7}
    - {move: [0.1, 0, 0], actor: witch}
    - {expect: witch, running: {Drain: 0}, formula: {Mana: 75, orc.Health: 50}}
    # 12 pays for two ticks.
    - {set_base: {Mana: 12}, actor: witch}
    - {activate: Drain, actor: witch}
    - {advance: 3}
    - {expect: witch, running: {Drain: 0}, formula: {Mana: 2, orc.Health: 30}}
    # The third tick kills, and no fourth is paid for.
    - {set_base: {Mana: 100}, actor: witch}
    - {activate: Drain, actor: witch}
    - {advance: 3}
    - {expect: witch, running: {Drain: 0}, formula: {Mana: 85, orc.Health: 0}}
    - {activate: Drain, actor: witch, refused: wrong_target}
