# Shapes: a cone, a line, and a ring at a point with fall-off; on enemies, allies or self; with the range checked at the start and at the hit.
include: shared/blows.yaml
abilities:
  Breath: {steps: {find: cone, radius: 5, angle: 60, toward: aim, enemies_of: self, each: {damage: 20}}}
  Wave: {steps: {find: line, length: 10, width: 2, toward: aim, allies_of: self, with_self: true, each: {heal: 15}}}
  Quake:                                     # 40 at 2 m from the point, falling to 10 at 5 m.
    range: 12
    targets: points
    cooldown: 1
    steps:
      - wait: 0.5
      - if: distance(self, aim) <= range
        then: {find: ring, inner_radius: 2, radius: 5, at: aim, enemies_of: self, each: {damage: "60 - 10 * distance(aim, found)"}}

scenario:
  actors:
    mage: {sets: Combat, team: blue, base: {Health: 50}, abilities: [Breath, Wave, Quake], at: [0, 0, 0]}
    squire: {sets: Combat, team: blue, base: {Health: 50}, at: [3, 0, 1]}   # On the line's edge
    page: {sets: Combat, team: blue, base: {Health: 50}, at: [8, 0, 1.1]}   # Just off it
    near: {sets: Combat, team: red, at: [4, 0, 2.3]}                        # 29.9 degrees off
    aside: {sets: Combat, team: red, at: [4, 0, -2.4]}                      # 31
    behind: {sets: Combat, team: red, at: [-1, 0, 0]}
    centre: {sets: Combat, team: red, at: [12, 0, 0]}
    inner: {sets: Combat, team: red, at: [10, 0, 0]}
    middle: {sets: Combat, team: red, at: [12, 0, 3.5]}
    outer: {sets: Combat, team: red, at: [15, 0, 4]}
    beyond: {sets: Combat, team: red, at: [17.1, 0, 0]}
  script:
    - {activate: Breath, actor: mage, target: centre}
    - {expect: near, value: {Health: 80}}
    - {expect: aside, value: {Health: 100}}
    - {expect: behind, value: {Health: 100}}
    - {expect: inner, value: {Health: 100}}
    - {expect: squire, value: {Health: 50}}
    - {damage: 10, actor: inner}
    - {activate: Wave, actor: mage, target: centre}
    - {expect: mage, value: {Health: 65}}
    - {expect: squire, value: {Health: 65}}
    - {expect: page, value: {Health: 50}}
    - {expect: inner, value: {Health: 90}}
    # The ring spares its hole, and the page, who stands in it but is an ally.
    - {aim: [12.1, 0, 0], actor: mage}
    - {activate: Quake, actor: mage, refused: range}
    - {aim: [12, 0, 0], actor: mage}
    - {activate: Quake, actor: mage}
    # It lands where it was cast, whatever the mage aims at by then.
    - {aim: behind, actor: mage}
    - {advance: 1}
    - {expect: centre, value: {Health: 100}}
    - {expect: inner, value: {Health: 50}}
    - {expect: middle, value: {Health: 75}}
    - {expect: outer, value: {Health: 90}}
    - {expect: beyond, value: {Health: 100}}
    - {expect: page, value: {Health: 50}}
    # A step back in mid-cast puts the point out of range.
    - {aim: [12, 0, 0], actor: mage}
    - {activate: Quake, actor: mage}
    - {move: [-0.1, 0, 0], actor: mage}
    - {advance: 1}
    - {expect: inner, value: {Health: 50}}
