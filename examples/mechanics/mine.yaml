# Mine: it arms after 1 s, and goes off when an enemy comes within 2 m.
include: shared/blows.yaml
templates:
  Mine:
    duration: 30
    stays: true
    touch: {radius: 2, whom: enemies, after: 1, max: 1}
    triggers:
      kind: touch
      steps: {find: sphere, radius: 3, enemies_of: self, each: {damage: 40, tags: Damage.Physical}}
abilities:
  Lay: {steps: {spawn: Mine}}
  Lob: {steps: {spawn: Mine, path: arc, to: aim, time: 0.5}}

scenario:
  actors:
    sapper: {sets: Combat, team: blue, abilities: [Lay, Lob], at: [0, 0, 0]}
    orc: {sets: Combat, team: red, at: [1, 0, 0]}
    imp: {sets: Combat, team: red, at: [0, 0, 2.5]}
    laid: {template: Mine, absent: true}
    lobbed: {template: Mine, absent: true}
    dud: {template: Mine, absent: true}
  script:
    # One who is there already sets it off as it arms. The blast is wider than the trigger.
    - {activate: Lay, actor: sapper}
    - {advance: 0.99}
    - {expect: orc, value: {Health: 100}}
    - {advance: 0.01}
    - {expect: orc, value: {Health: 60}}
    - {expect: imp, value: {Health: 60}}
    - {expect: sapper, value: {Health: 100}}
    - {expect: laid, exists: false}
    # An ally does not set it off, nor an enemy who is just too far.
    - {aim: [20, 0, 0], actor: sapper}
    - {activate: Lob, actor: sapper}
    - {advance: 0.25}
    - {expect: lobbed, at: [10, 5, 0]}
    - {move: [20, 0, 0], actor: sapper}
    - {move: [22.1, 0, 0], actor: orc}
    - {advance: 2}
    - {expect: lobbed, at: [20, 0, 0]}
    # It outlasts its owner, and keeps its side. Two who come at once set it off once.
    - {aim: [40, 0, 0], actor: sapper}
    - {activate: Lob, actor: sapper}
    - {destroy: sapper}
    - {move: [22, 0, 0], actor: orc}
    - {move: [19, 0, 0], actor: imp}
    - {advance: 0.05}
    - {expect: orc, value: {Health: 20}}
    - {expect: imp, value: {Health: 20}}
    # One that nobody finds is gone after 30 s.
    - {advance: 29.9}
    - {expect: dud, exists: true}
    - {advance: 0.1}
    - {expect: dud, exists: false}
