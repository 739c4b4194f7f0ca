# Guardian: 30% of an ally's damage goes to the caster, while the two are within 10 m.
include: shared/blows.yaml
effects:
  Guarded:
    duration: 20
    stacking: {limit: 1}
    remove_if: has(source, State.Dead)
    on_incoming:
      stage: share
      if: distance <= 10 & allies(source, target)
      steps:
        - {damage: 30% * event.amount, to: source, source: event.source, from: defer}
        - {set: event.amount, to: 70% * event.amount}
abilities:
  Guard: {range: 10, targets: allies, target_requires: target != owner, steps: {apply: Guarded}}

scenario:
  actors:
    knight: {sets: Combat, base: {Armour: 300}, abilities: Guard, team: heroes, at: [0, 0, 0]}
    mage: {sets: Combat, base: {Armour: 100}, abilities: Guard, team: heroes, at: [10, 0, 0]}
    orc: {sets: Combat, team: horde, at: [5, 0, 0]}
  script:
    - {activate: Guard, actor: knight, target: orc, refused: wrong_target}
    - {activate: Guard, actor: knight, target: knight, refused: target_tags}
    - {activate: Guard, actor: knight, target: mage}
    - {activate: Guard, actor: mage, target: knight}
    - {advance: 1}
    # 20 is left after the mage's armour. The knight's 6 meets no more armour, and is not shared back.
    - {apply: Blow, actor: mage, source: orc, caller: {Data.Damage: 40}}
    - {expect: mage, formula: {Health: 86, knight.Health: 94}}
    - {move: [10.5, 0, 0], actor: mage}
    - {apply: Blow, actor: mage, source: orc, caller: {Data.Damage: 40}}
    - {expect: mage, formula: {Health: 66, knight.Health: 94}}
    # A share can kill the guardian, whose guard then ends.
    - {move: [3, 0, 0], actor: mage}
    - {set_base: {Health: 5}, actor: knight}
    - {apply: Blow, actor: mage, source: orc, caller: {Data.Damage: 40}}
    - {expect: knight, tag_count: {State.Dead: 1}}
    - {expect: mage, value: {Health: 52}, stacks: {Guarded: 0}}
    - {activate: Guard, actor: mage, target: knight, refused: wrong_target}
