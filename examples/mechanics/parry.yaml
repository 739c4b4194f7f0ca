# Parry: for 0.2 s, a melee hit from the front 120 degrees does nothing, and stuns the attacker.
include: shared/blows.yaml
tags: [Reach.Melee, State.Stunned]
effects:
  Reeling: {duration: 1.5, grants_tags: State.Stunned}
  Parrying:
    duration: 0.2
    on_incoming:
      stage: avoid
      if: Reach.Melee & angle(self, event.source) <= 60
      steps: [{apply: Reeling, to: event.source}, block]
abilities:
  Parry: {cooldown: 1, steps: {apply: Parrying, to: self}}

scenario:
  actors:
    knight: {sets: Combat, abilities: Parry, at: [0, 0, 0], facing: [0, 0, 1]}
    ahead: {sets: Combat, at: [1.7, 0, 1]}   # 59.5 degrees off
    aside: {sets: Combat, at: [-1.8, 0, 1]}  # 60.9
    ghost: {sets: Combat}
  script:
    - {activate: Parry, actor: knight}
    - {damage: 10, tags: Reach.Melee, actor: knight, source: ahead}
    - {expect: knight, value: {Health: 100}}
    - {expect: ahead, tag_count: {State.Stunned: 1}}
    # It stops nothing from the side, from afar, or from nowhere.
    - {damage: 10, tags: Reach.Melee, actor: knight, source: aside}
    - {damage: 10, actor: knight, source: ahead}
    - {damage: 10, tags: Reach.Melee, actor: knight, source: ghost}
    - {expect: knight, value: {Health: 70}}
    - {expect: aside, tag_count: {State.Stunned: 0}}
    # Turning in time is enough.
    - {advance: 0.19}
    - {face: aside, actor: knight}
    - {damage: 10, tags: Reach.Melee, actor: knight, source: aside}
    - {expect: aside, tag_count: {State.Stunned: 1}}
    - {advance: 0.01}
    - {damage: 10, tags: Reach.Melee, actor: knight, source: aside}
    - {expect: knight, value: {Health: 60}}
