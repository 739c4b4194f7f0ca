# The content that the files beside this one were made with. It never changes.
stock: combat
tags: [Busy, Buffed, Airborne, Launch, Fly, Charge, Friend, Ping, Ask, Prize, Stunned, Fire, Wet,
       Cue.Burn, Cooldown.Bolt]
clocks: Turn
redirects: {Soaked: Wet}
conditions: {Foe: "!Friend", Ally: Friend}
curves:
  Growth: {keys: {1: 2, 5: 10}, interpolation: cubic}
attribute_sets:
  Stats:
    MaxStamina: 200
    Stamina: {base: 200, min: 0, max: MaxStamina, follows_max: ratio}
    Speed: {base: 10, audience: owner}
    Gold: 0

effects:
  Buff: {duration: infinite, grants_tags: Buffed, stacking: {limit: 1}}
  Light: {modifiers: {attribute: Damage, add: 1}}
  Heavy: {modifiers: {attribute: Damage, add: 10}}
  Charged: {modifiers: {attribute: Damage, add: {caller: Charge, scale: 20}}}
  Strike: {executions: stock.damage}
  Pay: {modifiers: {attribute: Gold, add: 5}}
  Burn:
    duration: 3
    period: 0.5
    tick_on_apply: false
    resume: reset
    tags: Fire
    cues: Cue.Burn
    apply_if: "!Wet"
    active_if: "!Stunned"
    remove_if: Wet
    stacking: {by: source, limit: 3, duration: extend, period: reset, expiry: drop_one,
               overflow: deny, on_overflow: Light}
    modifiers: {attribute: Damage, add: {curve: Growth, pre: 1, post: -1}}
    on_expire: Pay
  Gamble: {duration: 6, period: 0.5, on_apply: Lucky, executions: stock.damage}
  Lucky: {chance: 0.5, modifiers: {attribute: Gold, add: 1}}
  Haste:
    duration: 4
    grants_abilities: {ability: Echo, level: 2, on_removal: finish}
    modifiers:
      - {attribute: Speed, multiply: 1.5, group: haste, channel: 1}
      - {attribute: Speed, add: {attribute: Stamina, scale: 0.01}, if_target: "!Stunned"}
      - {attribute: MaxStamina, compound: 2}
  Chill: {clock: Turn, duration: 1, modifiers: {attribute: Speed, override: 1, priority: 1}}
  Ward: {duration: 2, immune_to: Fire, spends_stacks: 1, removes: Fire, blocks_abilities: Fire,
         on_early_removal: Pay}

abilities:
  Jump: {<<: &held {input: go, owns_tags: Busy}, native: stock.Jump, uses: [Launch, Airborne], numbers: 7}
  Sprint: {<<: *held, native: stock.Sprint, uses: Buff, numbers: 0.25, cost: {Stamina: 30}, cooldown: 1}
  Dash: {<<: *held, native: stock.Dash, uses: Buff, numbers: [2, 3, 0.2]}
  Combo: {<<: *held, native: stock.Combo, uses: [Light, Light, Heavy], numbers: [0.3, 0.2], input_buffer: 0.3}
  Shot: {<<: *held, native: stock.ChargedShot, uses: [Charged, Charge], numbers: 2}
  Beam: {<<: *held, native: stock.Beam, uses: [Light, Foe], numbers: [0.25, 10], cost: {Stamina: 10}}
  Throw: {<<: *held, native: stock.Projectile, uses: [Strike, Flight], cooldown: 5}
  Flight: {native: stock.Flight, uses: Fly, numbers: [20, 4]}
  Blast: {<<: *held, native: stock.Blast, uses: [Heavy, Foe], numbers: [10, 2], cost: {Stamina: 50}}
  Aura: {<<: *held, native: stock.Aura, uses: [Buff, Ally], numbers: [3, 0.25]}
  Thorns: {trigger: {event: Event.Hit}, native: stock.Thorns, uses: [Strike, Data.Damage], numbers: 0.5}
  Duty: {<<: *held, native: stock.Patrol, uses: Round}
  Slash: {<<: *held, native: stock.Montage, uses: [Swing, Event.Strike, Heavy], numbers: 1}
  Animate: {trigger: granted, native: stock.Animate, uses: Fighter}
  Draw: {<<: *held, native: stock.Equip, uses: Sword, numbers: 1}
  Bolt:
    <<: *held
    tags: Fire
    cancelled_by: Stunned
    cost: {Stamina: 20}
    cooldown: {duration: 4, tags: Cooldown.Bolt}
    steps: [{wait: 0.05}, commit, {apply: Light}, {wait: 0.5}, {apply: Heavy}, {wait: 0.5}, {apply: Burn}]
  Vigil: {<<: *held, steps: [wait_release, {apply: Light}, {wait_event: Ping}, {apply: Heavy}]}
  Echo: {trigger: {event: Ping}, instancing: per_execution, steps: [{wait: 0.25}, {apply: Pay, to: self}]}
  Ritual: {<<: *held, graph: Ritual, cost: {Stamina: 5}}

ability_sets:
  Kit: {abilities: [Echo], effects: Buff}

volumes:
  Pit: {centre: [9, 0, 0], size: [2, 2, 2]}

graphs:
  Ritual:
    nodes:
      go: {kind: start, then: chant}
      chant: {kind: delay, seconds: 0.6, then: strike}
      strike: {kind: apply, effect: Heavy, then: ask}
      ask: {kind: request, tag: Ask, then: {done: reward}}
      reward: {kind: apply, effect: Pay, to: $owner}
  Reward:
    nodes:
      in: {kind: entry, then: slowly}
      slowly: {kind: delay, seconds: 1, then: pay}
      pay: {kind: apply, effect: Pay, then: out}
      out: exit
  Level:
    variables: {opened: int}
    nodes:
      open: {kind: remote_event, name: open, then: [once, count, door.play, {to: twice, delay: 0.7}]}
      once: {kind: do_n, then: prize}
      prize: {kind: add_tag, tag: Prize}
      count: {kind: counter, to: 2, variable: $opened, then: {equal: hurt}}
      hurt: {kind: apply, effect: Heavy}
      twice: {kind: gate, closes_after: 1, then: reward}
      reward: {kind: subgraph, graph: Reward}
      door: {kind: timeline, timeline: OpenDoor, with: {Door: 2}, then: {Thud: hurt}}
      step: {kind: touch, volume: Pit, then: {touched: hurt}}

timelines:
  OpenDoor:
    groups: {Door: }
    tracks:
      Lift: {kind: movement, group: Door, relative: true, keys: {0: [0, 0, 0], 2: [0, 4, 0]}}
      Sounds: {kind: event, keys: {0: Creak, 2: Thud}}

paths:
  Wall: {points: [[0, 0, 0], [4, 0, 0], [4, 4, 0]]}
patrols:
  Round: {path: Wall, point_to_point: true, order: once, speed: 4, wait: 0.5, paused_if: Stunned}

cameras:
  Arena: {settings: {mode: group, padding: 0.5}, targets: Friend}

skeletons:
  Body: {joints: [Hips, {name: Hand, parent: Hips, translation: [0, 1, 0]}]}
clips:
  Idle: {duration: 1, tracks: {joint: Hand, translation: {0: [0, 1, 0], 1: [0, 2, 0]}}}
  Guard: {duration: 1, tracks: {joint: Hand, translation: {0: [1, 1, 0], 1: [1, 2, 0]}}}
  Swing: {duration: 1, tracks: {joint: Hand, translation: {0: [0, 1, 0], 1: [2, 1, 0]}}}
animators:
  Fighter: {states: Idle, layers: Idle, overlays: {slot: Action}}
clip_sets:
  Sword: {bindings: {Idle: Guard}}
montages:
  Swing: {blend_in: 0.1, blend_out: 0.2, notifies: {name: Event.Strike, time: 0.4}}
