# What the fighters do. Every body is a stock one or a graph, except Swing, which is in game/swing.c.

effects:
  Cut: &hit {tags: Effect.Damage, executions: stock.damage, cues: Cue.Hit.Steel}
  Cleave: {<<: *hit, cues: Cue.Hit.Heavy, on_apply: Stun}
  Frost: {<<: *hit, cues: Cue.Hit.Frost, on_apply: Chill}
  Sear: {<<: *hit, cues: Cue.Hit.Light}
  Curse: {<<: *hit, cues: Cue.Hit.Curse}
  Impact: {<<: *hit, cues: Cue.Hit.Fire, on_apply: Burn}

  Stun:
    duration: 0.7
    tags: Effect.Stun
    grants_tags: State.Stunned
    remove_if: State.Dead
    cues: Cue.Stunned
  Chill:
    duration: 2.5
    stacking: {limit: 3}
    remove_if: State.Dead
    modifiers: {attribute: Speed, compound: 0.85}
    cues: Cue.Chilled
  Burn:
    duration: 3
    period: 0.5
    tick_on_apply: false
    stacking: {limit: 1}
    remove_if: State.Dead
    modifiers: {attribute: Damage, add: 3}
    cues: Cue.Burning
  Mending:
    duration: infinite
    period: 1
    tick_on_apply: false
    remove_if: State.Dead
    modifiers: {attribute: Health, add: 3}
    cues: Cue.Mending
  Dashing:
    duration: infinite
    grants_tags: State.Dashing
    immune_to: Effect.Damage
    modifiers: {attribute: Speed, override: 19}
    cues: Cue.Dashing
  WindingUp: {duration: infinite, grants_tags: State.WindingUp, cues: Cue.WindingUp}
  Alert: {duration: infinite, stacking: {limit: 1}, grants_tags: State.Alert}

  # stock.Combo times the presses, and applies these to the hero. Each lends one swing.
  FirstBlow: {duration: 0.1, grants_abilities: {ability: Downstroke, on_removal: finish}}
  SecondBlow: {duration: 0.1, grants_abilities: {ability: Upstroke, on_removal: finish}}
  LastBlow: {duration: 0.1, grants_abilities: {ability: Finisher, on_removal: finish}}

abilities:
  # ---- Heroes ----
  Jump:
    <<: &able {cancelled_by: [State.Stunned, State.Dead]}
    input: Jump
    input_buffer: 0.12
    blocked_by: State.Airborne
    native: stock.Jump
    uses: [Request.Jump, State.Airborne]
    numbers: 12.5
  Dash:
    <<: *able
    input: Dash
    cancels: Ability.Attack
    blocks: Ability.Attack
    native: stock.Dash
    uses: Dashing
    numbers: [2, 1.8, 0.2] # Charges; seconds to get one back; seconds that it lasts.
  Slash:
    <<: &attack {<<: *able, tags: Ability.Attack}
    input: Attack
    input_buffer: 0.25
    blocked_by: State.Casting
    cooldown: 0.2
    native: stock.Combo
    uses: [FirstBlow, SecondBlow, LastBlow]
    numbers: [0.28, 0.25] # Seconds a swing; seconds in which to go on.
  Downstroke:
    <<: &blow {<<: *attack, trigger: granted, owns_tags: State.Busy, native: Swing}
    uses: [Downstroke, Cut, FoesToHit]
    numbers: [Power, 3] # Damage; knockback.
  Upstroke:
    {<<: *blow, uses: [Upstroke, Cut, FoesToHit], numbers: [1.2 * Power, 3]}
  Finisher:
    {<<: *blow, uses: [Finisher, Cleave, FoesToHit], numbers: [2 * Power, 12]}
  Bolt:
    <<: *attack
    input: Shoot
    input_buffer: 0.15
    blocked_by: State.Casting
    cost: {Mana: 12}
    cooldown: 0.9
    native: stock.Projectile
    uses: [Frost, BoltFlight]
  BoltFlight: {owns_tags: Shot.Bolt, native: stock.Flight, uses: Request.Fly, numbers: [18, 0.9]}
  Beam:
    <<: *attack
    input: Channel
    owns_tags: [State.Busy, State.Casting.Beam]
    blocked_by: State.Casting
    cost: {Mana: 4}
    cooldown: 3
    native: stock.Beam
    uses: [Sear, FoesToHit]
    numbers: [0.14, 10] # Seconds between pulses; range.
  Meteor:
    <<: *attack
    input: Special
    owns_tags: State.Casting.Meteor
    blocked_by: State.Casting
    cost: {Mana: 40}
    cooldown: 7
    native: stock.Blast
    uses: [Impact, FoesToHit]
    numbers: [10, 2] # Range; radius.
  Sanctuary:
    trigger: granted
    cancelled_by: State.Dead
    native: stock.Aura
    uses: [Mending, HeroesToHeal]
    numbers: [3, 0.25] # Radius; seconds between scans.

  # ---- Foes ----
  KeepWatch: {trigger: granted, graph: Watch}
  Thrust:
    <<: &heavy {<<: *attack, input: Attack, owns_tags: State.Busy, blocked_by: State.Busy}
    cooldown: 1.7
    native: Swing
    uses: [Thrust, Cut, HeroesToHit]
    numbers: [1.4 * Power, 7]
  Hex: {<<: *attack, input: Shoot, cooldown: 2.2, native: stock.Projectile, uses: [Curse, HexFlight]}
  HexFlight: {owns_tags: Shot.Hex, native: stock.Flight, uses: Request.Fly, numbers: [7, 2]}
  Smash:
    <<: *heavy
    cooldown: 2.4
    native: Swing
    uses: [Smash, Cleave, HeroesToHit]
    numbers: [1.5 * Power, 17]
  Quake: {<<: *heavy, input: Special, cooldown: 6, graph: Stamp}
  Shockwave: {native: stock.Projectile, uses: [Impact, WaveFlight]}
  WaveFlight: {owns_tags: Shot.Wave, native: stock.Flight, uses: Request.Fly, numbers: [9, 2.2]}
  Roar:
    trigger: granted
    owns_tags: State.Busy
    cancels: Ability.Attack
    native: stock.Montage
    uses: Roar
  Thorns:
    trigger: {event: Event.Hit}
    cooldown: 1.5
    blocked_by: State.Dead
    native: stock.Thorns
    uses: [Curse, Data.Damage]
    numbers: 0.3

volumes:
  Sight: {size: [13, 12, 6]}

graphs:
  Watch:
    nodes:
      sees: {kind: touch, on: $owner, volume: Sight, filter: Team.Heroes, then: alarm}
      hurt: {kind: damaged, on: $owner, then: alarm}
      alarm: {kind: apply, effect: Alert, to: $owner, then: shout}
      shout: {kind: cue, tag: Cue.Alarm, on: $owner, then: done}
      done: exit
  Stamp:
    nodes:
      go: {kind: start, then: stamp}
      stamp: {kind: play_montage, montage: Stamp, then: {completed: done, interrupted: done}}
      lands: {kind: gameplay_event, on: $owner, tag: Event.Strike, then: [wave, shake]}
      wave: {kind: activate, ability: Shockwave, on: $owner}
      shake: {kind: cue, tag: Cue.Stomp, on: $owner}
      done: exit
