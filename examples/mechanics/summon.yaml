# Summon: it has half of its owner's Power. There are 2 at most. It goes with its owner, who gets its kills.
include: shared/blows.yaml
templates:
  Wolf:
    body: 0.5
    limit: 2
    attributes: {Power: source.Power / 2}
    period: 1
    tick_on_apply: false
    triggers: {kind: tick, steps: {find: sphere, radius: 2, enemies_of: self, limit: 1, each: {damage: Power, source: self}}}
    until: [death, {kind: death, on: source}, {kind: destroyed, on: source}]
effects:
  Trophies: {duration: infinite, variables: {kills: 0}, triggers: {kind: killed, steps: {set: kills, to: kills + 1}}}
abilities:
  Howl: {steps: {spawn: Wolf, at: "offset(self, 2)"}}

scenario:
  actors:
    druid: {sets: Combat, base: {Power: 40}, team: blue, abilities: Howl, at: [0, 0, 0], facing: [1, 0, 0]}
    rival: {sets: Combat, team: green, abilities: Howl, at: [50, 0, 0]}
    orc: {sets: Combat, team: red, at: [3, 0, 0]}
    grey: {template: Wolf, absent: true}
    stray: {template: Wolf, absent: true}
    black: {template: Wolf, absent: true}
    white: {template: Wolf, absent: true}
  script:
    - {apply: Trophies, actor: druid}
    - {activate: Howl, actor: druid}
    - {activate: Howl, actor: rival}
    - {advance: 1}
    - {expect: grey, at: [2, 0, 0], value: {Power: 20}, matches: "owns(druid, target) & enemies(target, orc)"}
    - {expect: orc, value: {Health: 80}}
    # A third ends the oldest of the druid's own.
    - {set_base: {Power: 80}, actor: druid}
    - {activate: Howl, actor: druid}
    - {expect: grey, exists: true}
    - {activate: Howl, actor: druid}
    - {expect: grey, exists: false}
    - {expect: stray, exists: true}
    - {advance: 1}
    - {expect: orc, tag_count: {State.Dead: 1}}
    - {expect: druid, variables: {Trophies.kills: 1}}
    # It goes when it is killed, and when its owner dies or is destroyed.
    - {damage: 100, actor: black, source: rival}
    - {expect: black, exists: false}
    - {expect: white, exists: true}
    - {damage: 100, actor: druid, source: rival}
    - {expect: white, exists: false}
    - {destroy: rival}
    - {expect: stray, exists: false}
