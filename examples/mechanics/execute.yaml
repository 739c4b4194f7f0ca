# Execute: half as much again below 30% Health. A kill resets the cooldown and refunds the cost.
stock: rpg
attribute_sets:
  Warrior: {Rage: 100}
abilities:
  Execute:
    cost: {Rage: 30}
    cooldown: 10
    steps: {damage: "if(target.Health < 30% * target.MaxHealth, 30, 20)"}
    triggers:
      kind: killed
      ability: Execute
      steps: [{change_cooldown: this, to: 0}, refund]

scenario:
  actors:
    hero: {sets: [Combat, Warrior], abilities: Execute}
    orc: {sets: Combat, base: {Health: 30}}
    imp: {sets: Combat, base: {Health: 29}}
  script:
    - {activate: Execute, actor: hero, target: imp}
    - {expect: imp, tag_count: {State.Dead: 1}}
    - {expect: hero, value: {Rage: 100}}
    # 30% is not below 30%.
    - {activate: Execute, actor: hero, target: orc}
    - {expect: orc, value: {Health: 10}}
    - {activate: Execute, actor: hero, target: orc, refused: cooldown}
    # A corpse is no kill.
    - {advance: 10}
    - {activate: Execute, actor: hero, target: imp}
    - {expect: hero, value: {Rage: 40}}
    - {activate: Execute, actor: hero, target: orc, refused: cooldown}
