# Arrows, a pool of fire, a totem and a trap, for the report's map.
#   gaskit run examples/balance/ambush.yaml --quiet --report ambush.html
stock: combat
tags: [State.Busy]
volumes:
  Spikes: {centre: [1, 0, 6], size: [3, 2, 2], rotation: {axis: [0, 1, 0], degrees: 20}}
graphs:
  Trap:
    nodes:
      step: {kind: touch, volume: Spikes, then: hurt}
      hurt: {kind: damage, amount: 10}
templates:
  Arrow: {touch: {radius: 0.15, whom: enemies, max: 1}, triggers: {kind: touch, steps: {damage: 6, to: event.target}}}
  Fire:
    duration: 5
    period: 0.5
    touch: {radius: 2, whom: enemies}
    triggers: {kind: tick, steps: {find: sphere, radius: 2, enemies_of: self, each: {damage: 3}}}
  Totem:
    body: 0.4
    duration: 8
    period: 1
    triggers: {kind: tick, steps: {find: sphere, radius: 6, allies_of: self, each: {heal: 4}}}
abilities:
  Slash: &attack
    range: 2
    targets: enemies
    owns_tags: State.Busy
    blocked_by: State.Busy
    cooldown: 1
    steps: [{damage: 12}, {wait: 0.3}]
  Volley:
    <<: *attack
    range: 14
    needs_sight: true
    steps: {repeat: 3, steps: {spawn: Arrow, toward: target, turn: 12 * (index - 1), speed: 14, distance: 14}}
  Ignite: {<<: *attack, range: 9, needs_sight: true, cooldown: 6, steps: {spawn: Fire, at: target}}
  Plant: {cooldown: 10, steps: {spawn: Totem, at: "offset(self, 0, 1.5)"}}

scenario:
  actors:
    knight: &fighter
      sets: Combat
      team: castle
      at: [-7, 0, 3]
      radius: 0.5
      speed: 3
      abilities: Slash
      priorities: Slash
      pick: nearest
      reaction: {min: 0.1, max: 0.3}
    archer: {<<: *fighter, at: [-8, 0, -3], abilities: Volley, priorities: Volley}
    orc: {<<: *fighter, team: horde, at: [8, 0, 5]}
    goblin: {<<: *fighter, team: horde, at: [8, 0, -4], base: {Health: 50}}
    shaman: {<<: *fighter, team: horde, at: [9, 0, 0], abilities: [Plant, Ignite], priorities: [Plant, Ignite]}
  script:
    - {wall: [0, 0, 0], to: [0, 0, 4], thickness: 0.6}
    - {wall: [-3, 0, -7], to: [4, 0, -6], thickness: 0.6}
    - {start_level: Trap}
  fight: {time_limit: 60}
