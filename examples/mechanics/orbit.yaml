# Orbit: two blades circle their owner once a second, for as long as the ability runs.
stock: combat
templates:
  Hub: {period: 0.025, tick_on_apply: false, triggers: {kind: tick, steps: {turn_to: "offset(turned(self, 9), 1)"}}}
  Blade:
    touch: {radius: 0.5, whom: enemies}
    triggers: {kind: touch, steps: {damage: 10, to: event.target}}
abilities:
  Orbit:
    steps:
      - {spawn: Hub, for_run: true, into: hub}
      - {attach_to: self, actors: hub, turns: false}
      - repeat: 2
        steps:
          - {spawn: Blade, for_run: true, at: "offset(turned(self, 180 * index), 3)", into: blade}
          - {attach_to: hub, actors: blade}
      - stay

scenario:
  actors:
    hero: {team: blue, abilities: Orbit, at: [0, 0, 0], facing: [1, 0, 0]}
    imp: {sets: Combat, team: red, at: [0, 0, 3], radius: 0.5}
    ogre: {sets: Combat, team: red, at: [20, 0, 3], radius: 0.5}
  script:
    - {activate: Orbit, actor: hero}
    - {advance: 1}
    - {expect: imp, value: {Health: 80}}
    - {move: [20, 0, 0], actor: hero}
    - {advance: 1}
    - {expect: ogre, value: {Health: 80}}
    - {cancel: Orbit, actor: hero}
    - {advance: 1}
    - {expect: ogre, value: {Health: 80}}
