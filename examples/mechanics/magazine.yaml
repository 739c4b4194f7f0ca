# Magazine: 6 rounds. A reload can be interrupted, and starts by itself at 0.
stock: rpg
tags: [Action.Reload, State.Stunned]
effects:
  Revolver:
    duration: infinite
    grants_abilities: [Fire, Reload]
    triggers: {if: charges(Fire) == 0 & !State.Stunned, steps: {activate: Reload}}
abilities:
  Fire: {charges: {count: 6, recharge: infinite}, cancels: Action.Reload, steps: {damage: 5}}
  Reload:
    tags: Action.Reload
    requires: charges(Fire) < 6
    cancelled_by: State.Stunned
    steps: [{wait: 2}, {add_charges: Fire, count: 6}]

scenario:
  actors:
    hero: {sets: Combat}
    orc: {sets: Combat}
  script:
    - {apply: Revolver, actor: hero}
    - {activate: Reload, actor: hero, refused: missing_tags}
    # A shot interrupts a reload, which then gives nothing. Nor does time.
    - {activate: Fire, actor: hero, target: orc}
    - {activate: Reload, actor: hero}
    - {advance: 1.9}
    - {activate: Fire, actor: hero, target: orc}
    - {advance: 60}
    - {expect: hero, charges: {Fire: 4}, running: {Reload: 0}}
    - {activate: Fire, actor: hero, target: orc}
    - {activate: Fire, actor: hero, target: orc}
    - {activate: Fire, actor: hero, target: orc}
    - {activate: Fire, actor: hero, target: orc}
    - {expect: orc, value: {Health: 70}}
    # An empty gun reloads, and pulling its trigger does not interrupt that.
    - {activate: Fire, actor: hero, target: orc, refused: cost}
    - {expect: hero, charges: {Fire: 0}, running: {Reload: 1}}
    # A stun does, and the reload starts over when the stun ends.
    - {advance: 1}
    - {add_tag: State.Stunned, actor: hero}
    - {advance: 5}
    - {remove_tag: State.Stunned, actor: hero}
    - {advance: 1.9}
    - {expect: hero, charges: {Fire: 0}}
    - {advance: 0.1}
    - {expect: hero, charges: {Fire: 6}}
    # It never holds more than 6.
    - {activate: Fire, actor: hero, target: orc}
    - {activate: Reload, actor: hero}
    - {advance: 2}
    - {expect: hero, charges: {Fire: 6}}
