# Multishot: 5 arrows over 40 degrees, each piercing one. A target is hit once a volley.
include: shared/blows.yaml
templates:
  Arrow:
    touch: {whom: enemies, once: volley, max: 2}
    triggers: {kind: touch, steps: {damage: 20, tags: Damage.Physical, to: event.target}}
abilities:
  Multishot:
    numbers: {arrows: 5, spread: 40}
    steps:
      repeat: arrows
      steps: {spawn: Arrow, turn: "spread * (index / max(arrows - 1, 1) - 0.5)", speed: 20, distance: 15}

scenario:
  actors:
    archer: {sets: Combat, team: blue, abilities: Multishot, at: [0, 0, 0], facing: [1, 0, 0]}
    # It is in the way of all five.
    giant: {sets: Combat, team: red, at: [4, 0, 0], radius: 2}
    # Straight ahead.
    second: {sets: Combat, team: red, at: [8, 0, 0], radius: 0.5}
    third: {sets: Combat, team: red, at: [10, 0, 0], radius: 0.5}
    # 20 degrees to the right, at 8, 10 and 12 m.
    right1: {sets: Combat, team: red, at: [7.52, 0, 2.74], radius: 0.5}
    right2: {sets: Combat, team: red, at: [9.4, 0, 3.42], radius: 0.5}
    right3: {sets: Combat, team: red, at: [11.28, 0, 4.1], radius: 0.5}
    # 10 degrees to the left, at 7 and 15.4 m, and 20 degrees at 16 m.
    friend: {sets: Combat, team: blue, at: [6.89, 0, -1.22], radius: 0.5}
    far: {sets: Combat, team: red, at: [15.17, 0, -2.67], radius: 0.5}
    too_far: {sets: Combat, team: red, at: [15.04, 0, -5.47], radius: 0.5}
  script:
    - {activate: Multishot, actor: archer}
    - {advance: 0.09}
    - {expect: giant, value: {Health: 100}}
    - {advance: 0.02}
    - {expect: giant, value: {Health: 80}}
    - {advance: 1}
    - {expect: giant, value: {Health: 80}}
    # The middle arrow spent its pierce on the giant. The others passed it for nothing.
    - {expect: second, value: {Health: 80}}
    - {expect: third, value: {Health: 100}}
    - {expect: right1, value: {Health: 80}}
    - {expect: right2, value: {Health: 80}}
    - {expect: right3, value: {Health: 100}}
    - {expect: friend, value: {Health: 100}}
    - {expect: far, value: {Health: 80}}
    - {expect: too_far, value: {Health: 100}}
    # Two volleys at one instant each hit, as far as a wall.
    - {wall: [8.7, 0, -20], to: [8.7, 0, 20]}
    - {activate: Multishot, actor: archer}
    - {activate: Multishot, actor: archer}
    - {advance: 1}
    - {expect: giant, value: {Health: 40}}
    - {expect: right1, value: {Health: 40}}
    - {expect: right2, value: {Health: 80}}
    - {expect: far, value: {Health: 80}}
