effects:
  Vigour: {duration: infinite, period: 0.25, modifiers: {attribute: Mana, add: 3}}
  Dashing: {duration: infinite, grants_tags: State.Dashing, on_incoming: {stage: avoid, steps: block}}
  Flung: {duration: infinite, tags: Displaced, triggers: {kind: wall, steps: {apply: Stun}}}
  Mired: {title: Mired, duration: 5, cues: Cue.Mired, modifiers: {attribute: Speed, compound: 0.35}}
  Thorns:
    title: Thorns
    description: Whoever strikes you takes 4 damage.
    duration: infinite
    triggers: {kind: damaged, steps: {damage: 4, to: event.source}}

templates:
  Fireball:
    touch: {radius: 0.25, whom: enemies, max: 1}
    triggers: {kind: touch, steps: [{damage: 14, to: event.target}, {apply: Burn, to: event.target}]}
  Tar:
    duration: 5
    touch: {radius: 2.5, whom: enemies}
    triggers:
      - {kind: touch, steps: {apply: Mired, to: event.target, source: self, duration: remaining}}
      - {kind: leave, steps: {remove: Mired, from: event.target, applied_by: self}}
  # The hero of a player who joins over the network.
  Guest:
    body: 0.5
    sets: [Combat, Legs, Magic]
    on_apply: [Vigour, Thorns]
    grants_abilities: [Fire, Lightning, Spill, Shove, Dash, Rise]

abilities:
  Fire:
    <<: &able {cancelled_by: [State.Stunned, State.Dead]}
    description: A fireball, which burns for {Burn.duration} s. Costs {cost} mana.
    input: fire
    cost: {Mana: 6}
    cooldown: 0.3
    input_buffer: 0.15
    steps: {spawn: Fireball, toward: aim, speed: 18, distance: 30}
  Lightning:
    <<: *able
    description: After {wind_up} s, leaps between {jumps} foes, for {damage} damage and less at each leap. Costs {cost} mana.
    native: ChainLightning # scripts/chain_lightning.gd
    input: lightning
    cost: {Mana: 30}
    cooldown: 3
    numbers: {wind_up: 0.4, jumps: 4, damage: 30, reach: 8}
  Spill:
    <<: *able
    title: Tar
    description: A pool that slows foes by {1 - Mired.modifier.Speed:%} for {Tar.duration} s. Costs {cost} mana.
    input: tar
    cost: {Mana: 20}
    cooldown: 6
    steps: {spawn: Tar, at: aim}
  Shove:
    <<: *able
    description: Throws back all foes within {radius} m. A wall stuns them for {Stun.duration} s.
    input: shove
    cooldown: 4
    numbers: {radius: 3.5}
    steps:
      find: sphere
      radius: radius
      enemies_of: self
      each: {propel: found, away_from: self, distance: 6, time: 0.3, with: Flung}
  Dash:
    <<: *able
    description: Nothing hits you on the way. It has {charges} charges, and regains one every {recharge} s.
    input: dash
    charges: {count: 2, recharge: 2.5}
    steps: {propel: self, toward: aim, distance: 5, time: 0.18, with: Dashing}
  Rise:
    trigger: {tag_added: State.Dead}
    steps: [{wait: 3}, {revive: self}]
