# Horde: bats chase the hero wherever he goes, and each that is on him bites twice a second.
stock: combat
templates:
  Bat:
    body: 0.5
    variables: {arrivals: 0}
    triggers:
      kind: arrived
      steps: [{set: arrivals, to: arrivals + 1}, {propel: self, path: homing, to: event.target, speed: 4}]
effects:
  Prey:                                      # One search by the hero costs far less than a `touch` on every bat.
    duration: infinite
    period: 0.5
    triggers: {kind: tick, steps: {find: sphere, radius: 0.6, enemies_of: self, each: {damage: 1, to: self, source: found}}}
abilities:
  Swarm: {steps: {repeat: 3, steps: {spawn: Bat, path: homing, to: target, speed: 4}}}

scenario:
  actors:
    hero: {sets: Combat, team: blue, at: [0, 0, 0], radius: 0.5}
    cave: {team: red, abilities: Swarm, at: [4, 0, 0]}
    bat: {template: Bat, absent: true}
  script:
    - {apply: Prey, actor: hero}
    - {activate: Swarm, actor: cave, target: hero}
    # They reach him after 0.75 s, and then arrive once in each beat of 1/60 s.
    - {advance: 1.755}
    - {expect: hero, value: {Health: 94}}
    - {expect: bat, at: [1, 0, 0], variables: {"Bat (life).arrivals": 61}}
    - {move: [-4, 0, 0], actor: hero}
    - {advance: 1.1}
    - {expect: hero, value: {Health: 94}}
    - {expect: bat, at: [-3, 0, 0]}
