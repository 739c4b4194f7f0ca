# Recast: a second press within 4 s returns the caster. The cooldown starts after that.
attribute_sets:
  Caster: {Mana: 100}
abilities:
  Shadowstep:
    input: step
    cost: {Mana: 20}
    cooldown: 10
    steps:
      - {note_place: home}
      - {note_place: there, of: target, then: {teleport: there}}
      - {wait: 4}
    until: {kind: pressed, steps: {teleport: home}}
    finally: {commit: cooldown}

scenario:
  actors:
    thief: {sets: Caster, abilities: Shadowstep, at: [1, 0, 0]}
    guard: {at: [9, 0, 0]}
  script:
    - {press: step, actor: thief, target: guard}
    - {advance: 3.9}
    - {expect: thief, at: [9, 0, 0], value: {Mana: 80}, cooldown: {Shadowstep: 0}}
    # The way back is free, from wherever the thief has gone.
    - {move: [12, 5, 0], actor: thief}
    - {press: step, actor: thief}
    - {expect: thief, at: [1, 0, 0], value: {Mana: 80}, cooldown: {Shadowstep: 10}}
    - {activate: Shadowstep, actor: thief, target: guard, refused: cooldown}
    # After 4 s it is too late, and the cooldown has run since then.
    - {advance: 10}
    - {press: step, actor: thief, target: guard}
    - {advance: 5}
    - {press: step, actor: thief}
    - {expect: thief, at: [9, 0, 0], value: {Mana: 60}, cooldown: {Shadowstep: 9}}
    # Being cancelled is no way round the cooldown.
    - {advance: 9}
    - {move: [1, 0, 0], actor: thief}
    - {press: step, actor: thief, target: guard}
    - {cancel: Shadowstep, actor: thief}
    - {expect: thief, at: [9, 0, 0], cooldown: {Shadowstep: 10}}
