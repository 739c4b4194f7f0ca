# Tether: it drains for 2 s and then roots, unless the target gets further than 8 m or is destroyed.
stock: combat
tags: State.Rooted
effects:
  Root: {duration: 1, grants_tags: State.Rooted}
abilities:
  Leash:
    range: 6
    until: "!(distance <= 8)"                # Unlike `distance > 8`, this holds when the target has gone.
    steps: [{wait_repeat: 0.5, count: 4, steps: [{damage: 5}, {heal: 5, to: self}]}, {apply: Root}]

scenario:
  actors:
    witch: {sets: Combat, base: {Health: 50}, abilities: Leash, at: [0, 0, 0]}
    ogre: {sets: Combat, at: [5, 0, 0]}
    imp: {sets: Combat, at: [0, 0, 5]}
  script:
    - {activate: Leash, actor: witch, target: ogre}
    - {advance: 2}
    - {expect: ogre, value: {Health: 80}, matches: State.Rooted}
    - {activate: Leash, actor: witch, target: imp}
    - {advance: 0.75}
    - {move: [0, 0, 9], actor: imp}
    - {advance: 2}
    - {expect: imp, value: {Health: 95}, matches: "!State.Rooted"}
    - {activate: Leash, actor: witch, target: ogre}
    - {destroy: ogre}
    - {advance: 2}
    - {expect: witch, value: {Health: 75}}
