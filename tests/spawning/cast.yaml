# A scenario's actors that are from templates.
stock: combat
templates:
  Totem: {body: 1, attributes: {Power: source.Power + 1}, grants_abilities: Spit}
  Glob: {touch: {max: 1}, triggers: {kind: touch, steps: {damage: source.Power, to: event.target}}}
abilities:
  Spit: {steps: {spawn: Glob, toward: target, speed: 10, time: 5}}
  Mark: {steps: {spawn: Glob, name: marked}}

scenario:
  actors:
    shaman: {sets: Combat, base: {Power: 6}, team: blue, abilities: Mark, at: [0, 0, 9]}
    totem: {template: Totem, owner: shaman, at: [1, 0, 0]}
    late: {template: Totem, owner: shaman, absent: true, at: [0, 0, 5]}
    orc: {sets: Combat, team: red, at: [6, 0, 0], radius: 1}
    first: {template: Glob, absent: true}
    second: {template: Glob, absent: true}
    marked: {absent: true}
  script:
    - {expect: totem, at: [1, 0, 0], formula: {totem.Power: 7}}
    - {expect: late, exists: false}
    - {spawn: late}
    - {expect: late, at: [0, 0, 5], matches: "allies(target, shaman)"}
    # One that a step has named is not also the first.
    - {activate: Mark, actor: shaman}
    - {expect: marked, at: [0, 0, 9], matches: "owns(shaman, marked)"}
    - {expect: first, exists: false}
    - {activate: Spit, actor: totem, target: orc}
    - {advance: 0.1}
    - {activate: Spit, actor: totem, target: orc}
    - {expect: first, at: [2, 0, 0]}
    - {halt: second, refused: false}
    - {expect: second, exists: false}
    - {propel: orc, to: [9, 0, 0], time: 0.1}
    - {advance: 1}
    - {expect: orc, at: [9, 0, 0], value: {Health: 93}}
