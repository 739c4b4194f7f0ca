# Homing and boomerang: one follows its target and fades if that dies. The other hits on the way out and back.
include: shared/blows.yaml
templates:
  Wisp:
    triggers: {kind: arrived, steps: {damage: 30, tags: Damage.Magic, to: event.target}}
  Blade:
    touch: {radius: 0.5, whom: enemies}
    triggers: {kind: touch, steps: {damage: 10, tags: Damage.Physical, to: event.target}}
abilities:
  Seek: {steps: {spawn: Wisp, path: homing, to: target, speed: 10}}
  Throw: {steps: {spawn: Blade, path: out_and_back, speed: 10, distance: 10}}

scenario:
  actors:
    hero: {sets: Combat, team: blue, abilities: [Seek, Throw], at: [0, 0, 0], facing: [1, 0, 0]}
    guard: {sets: Combat, team: red, at: [5, 0, 0], radius: 0.5}
    runner: {sets: Combat, team: red, at: [10, 0, 0], radius: 0.5}
    wisp: {template: Wisp, absent: true}
    faded: {template: Wisp, absent: true}
    blade: {template: Blade, absent: true}
  script:
    # After 6 m its target is 12 m off. It passes the guard, and stops at the runner's surface.
    - {activate: Seek, actor: hero, target: runner}
    - {advance: 0.6}
    - {expect: wisp, at: [6, 0, 0]}
    - {move: [6, 0, 12], actor: runner}
    - {advance: 1.1}
    - {expect: runner, value: {Health: 100}}
    - {advance: 0.1}
    - {expect: runner, value: {Health: 70}}
    - {expect: guard, value: {Health: 100}}
    - {expect: wisp, exists: false}
    - {activate: Seek, actor: hero, target: runner}
    - {advance: 0.5}
    - {damage: 70, actor: runner, source: hero}
    - {advance: 0.05}
    - {expect: faded, exists: false}
    # The blade meets the guard after 4 m, and after 14. It then follows the hero, who has stepped back.
    - {activate: Throw, actor: hero}
    - {advance: 1}
    - {expect: guard, value: {Health: 90}}
    - {expect: blade, at: [10, 0, 0]}
    - {move: [-3, 0, 0], actor: hero}
    - {advance: 1.2}
    - {expect: guard, value: {Health: 80}}
    - {expect: blade, at: [-2, 0, 0]}
    - {advance: 0.15}
    - {expect: blade, exists: false}
    # A wall turns it early, after 5 m. It is still in the guard then, and hits again.
    - {move: [0, 0, 0], actor: hero}
    - {wall: [5.5, 0, -5], to: [5.5, 0, 5]}
    - {activate: Throw, actor: hero}
    - {advance: 0.55}
    - {expect: guard, value: {Health: 60}}
