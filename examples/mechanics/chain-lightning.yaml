# Chain lightning: 4 jumps of 6 m, no repeats, 20% less each.
include: shared/blows.yaml
abilities:
  ChainLightning:
    numbers: {jumps: 4, reach: 6}
    steps:
      repeat: jumps + 1
      every: 0.1
      steps:
        - {damage: "50 * pow(80%, index)", tags: Damage.Magic, remember: struck}
        - {find: sphere, radius: reach, at: target, enemies_of: source, except: struck, in_sight: true, limit: 1, into: target, else: end}

scenario:
  actors:
    mage: {sets: Combat, team: blue, abilities: ChainLightning, at: [0, 0, 0]}
    friend: {sets: Combat, team: blue, at: [5, 0, 1]}
    a: {sets: Combat, team: red, at: [5, 0, 0]}
    b: {sets: Combat, team: red, at: [7, 0, 0]}
    c: {sets: Combat, team: red, at: [13, 0, 0]}
    d: {sets: Combat, team: red, at: [13, 0, 4]}
    e: {sets: Combat, team: red, at: [13, 0, 9]}
    f: {sets: Combat, team: red, at: [13, 0, 10]}
  script:
    - {activate: ChainLightning, actor: mage, target: a}
    - {advance: 0.15}
    - {expect: a, value: {Health: 50}}
    - {expect: b, value: {Health: 60}}
    - {expect: c, value: {Health: 100}}
    # From b, the nearest is a, which has been struck. c is just 6 away.
    - {advance: 1}
    - {expect: c, value: {Health: 68}}
    - {expect: d, value: {Health: 74.4}}
    - {expect: e, value: {Health: 79.52}}
    - {expect: f, value: {Health: 100}}
    - {expect: friend, value: {Health: 100}}
    # A new cast strikes them afresh. It goes on from one that it kills, and a wall ends it.
    - {wall: [10, 0, -20], to: [10, 0, 20]}
    - {activate: ChainLightning, actor: mage, target: a}
    - {advance: 0.1}
    - {expect: a, tag_count: {State.Dead: 1}}
    - {expect: b, value: {Health: 20}}
    - {expect: mage, running: {ChainLightning: 0}}
    # It passes over the dead.
    - {activate: ChainLightning, actor: mage, target: b}
    - {expect: mage, running: {ChainLightning: 0}}
    - {expect: c, value: {Health: 68}}
