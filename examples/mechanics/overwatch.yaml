# Overwatch: until its next turn, a unit shoots the first enemy that moves within its range.
stock: combat
clocks: Turn
tags: Event.Moved
effects:
  Noisy:                                     # Every unit has this. A trigger hears only its own actors, so the mover tells the rest.
    duration: infinite
    triggers: {kind: moved, steps: {find: sphere, radius: 30, enemies_of: self, each: {send: Event.Moved, source: self}}}
  Watching:
    duration: 1
    clock: Turn
    triggers:
      kind: event
      tags: Event.Moved
      if: distance(self, event.source) <= 8
      steps: [{damage: 10, to: event.source}, end]
abilities:
  Overwatch: {steps: {apply: Watching, to: self}}

scenario:
  actors:
    sniper: {sets: Combat, team: blue, abilities: Overwatch, at: [0, 0, 0]}
    raider: {sets: Combat, team: red, at: [12, 0, 0]}
  script:
    - {apply: Noisy, actor: raider}
    - {activate: Overwatch, actor: sniper}
    - {move: [10, 0, 0], actor: raider}
    - {expect: raider, value: {Health: 100}}
    - {move: [8, 0, 0], actor: raider}
    - {move: [6, 0, 0], actor: raider}
    - {expect: raider, value: {Health: 90}}
    - {activate: Overwatch, actor: sniper}
    - {advance: 1, clock: Turn, actor: sniper}
    - {move: [4, 0, 0], actor: raider}
    - {expect: raider, value: {Health: 90}}
