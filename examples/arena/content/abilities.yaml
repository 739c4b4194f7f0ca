# What the fighters do. Each ability is steps, a stock body or a graph; none needs the game's C.
# An effect that has a title is shown as a buff.

effects:
  Impact: {executions: stock.damage, cues: Cue.Hit.Fire, on_apply: Burn}
  Curse: {executions: stock.damage, cues: Cue.Hit.Curse}

  Stun:
    title: Stunned
    data: {kind: debuff}
    description: Can do nothing for {remaining:1} s more.
    duration: 0.7
    tags: Effect.Stun
    grants_tags: State.Stunned
    remove_if: State.Dead
    cues: Cue.Stunned
  Chill:
    title: Chilled
    data: {kind: debuff}
    description: Walks {1 - modifier.Speed:%} slower. It stacks {max_stacks} times.
    duration: 2.5
    stacking: {limit: 3}
    remove_if: State.Dead
    modifiers: {attribute: Speed, compound: 0.85}
    cues: Cue.Chilled
  Burn:
    title: Burning
    data: {kind: debuff}
    description: Takes {modifier.Damage} damage every {period} s.
    duration: 3
    period: 0.5
    tick_on_apply: false
    stacking: {limit: 1}
    remove_if: State.Dead
    modifiers: {attribute: Damage, add: 3}
    cues: Cue.Burning
  Mending:
    title: Mending
    description: Regains {modifier.Health} health every {period} s, while near the mage.
    duration: infinite
    period: 1
    tick_on_apply: false
    remove_if: State.Dead
    modifiers: {attribute: Health, add: 3}
    cues: Cue.Mending
  Dashing:
    duration: infinite
    grants_tags: State.Dashing
    on_incoming: {stage: avoid, steps: [block, {cue: Cue.Dodge}]}
    cues: Cue.Dashing
  Flung: {duration: infinite, tags: Effect.Knockback}
  WindingUp: {duration: infinite, grants_tags: State.WindingUp, cues: Cue.WindingUp}
  Alert: {duration: infinite, stacking: {limit: 1}, grants_tags: State.Alert}

templates:
  # A shot hurts the first enemy that it touches, by what its ability has worked out.
  Shot: {touch: {radius: 0.1, whom: enemies, where: "!has(target, State.Dashing)", max: 1}}
  Shard:
    extends: Shot
    grants_tags: Shot.Bolt
    triggers:
      kind: touch
      steps:
        - &wound {damage: caller.Data.Damage, to: event.target}
        - {cue: Cue.Hit.Frost, to: event.target}
        - {apply: Chill, to: event.target}
  Orb:
    extends: Shot
    grants_tags: Shot.Hex
    triggers: {kind: touch, steps: [*wound, {cue: Cue.Hit.Curse, to: event.target}]}
  Wave:
    extends: Shot
    grants_tags: Shot.Wave
    triggers:
      kind: touch
      steps: [*wound, {cue: Cue.Hit.Fire, to: event.target}, {apply: Burn, to: event.target}]

abilities:
  # ---- Heroes ----
  Jump:
    <<: &able {cancelled_by: [State.Stunned, State.Dead]}
    input: Jump
    input_buffer: 0.12
    blocked_by: State.Airborne
    native: stock.Jump
    uses: {request: Request.Jump, airborne: State.Airborne}
    numbers: {speed: 12.5}
  Dash:
    <<: *able
    description: >-
      Rush {speed * time} m, and nothing hits you on the way. It has {charges} charges, and regains one every {recharge} s.
    input: Dash
    cancels: Ability.Attack
    blocks: Ability.Attack
    charges: {count: 2, recharge: 1.8}
    numbers: {speed: 19, time: 0.2}
    steps: [{propel: self, speed: speed, time: time, with: Dashing}, {wait_effect_removed: Dashing}]
  Slash:
    <<: &attack {<<: *able, tags: Ability.Attack}
    description: >-
      Three blows in a row, for {Downstroke.damage}, {Upstroke.damage} and {Finisher.damage} damage. The last stuns for {Finisher.stun} s.
    input: Attack
    input_buffer: 0.25
    blocked_by: State.Casting
    cooldown: 0.2
    steps:
      - {activate: Downstroke}
      - &swing {wait: 0.28}
      - &go_on {wait_press: 0.25, else: stop}
      - {activate: Upstroke}
      - *swing
      - *go_on
      - {activate: Finisher}
      - *swing
    finally: {commit: cooldown}
  # Every blow extends this one. It lands at its montage's notify, on those in front.
  Downstroke:
    <<: *attack
    owns_tags: State.Busy
    numbers: {damage: Power, knockback: 0.08, freeze: 0.05, stun: 0}
    steps:
      - &wind_up {apply: WindingUp, to: self, for_run: true}
      - wait_montage: Downstroke
        steps: &strike
          - {remove: WindingUp, from: self}
          - find: sphere
            radius: Reach - 0.6 # It meets a person's sphere, which is wider than the body.
            enemies_of: self
            where: angle(self, found) < 120
            each:
              damage: damage
              then:
                - if: stun > 0
                  then: [{apply: Stun, duration: stun}, {cue: Cue.Hit.Heavy, to: found}]
                  else: {cue: Cue.Hit.Steel, to: found}
                - {propel: found, away_from: self, distance: knockback / found.Weight, time: 0.15, with: Flung}
                - {hit_stop: freeze}
                - {hit_stop: freeze, of: self}
  Upstroke:
    extends: Downstroke
    numbers: {damage: 1.2 * Power}
    steps: [*wind_up, {wait_montage: Upstroke, steps: *strike}]
  Finisher:
    extends: Downstroke
    numbers: {damage: 2 * Power, knockback: 1, freeze: 0.12, stun: 0.7}
    steps: [*wind_up, {wait_montage: Finisher, steps: *strike}]
  Bolt:
    <<: *attack
    description: >-
      A shard of ice flies {range} m. It deals {damage} damage, and slows by {1 - Chill.modifier.Speed:%} for {Chill.duration} s.
      Costs {cost} mana.
    input: Shoot
    input_buffer: 0.15
    blocked_by: State.Casting
    cost: {Mana: 12}
    cooldown: 0.9
    targets: [enemies, points]
    range: 16
    numbers: {damage: Power * level}
    steps: {spawn: Shard, toward: aim, speed: 18, distance: range, caller: {Data.Damage: damage}}
  Beam:
    <<: &spell {<<: *able, tags: Ability.Attack.Spell}
    description: >-
      Hold it for up to {interval * pulses:0} s. Every {interval} s it deals {damage} damage to the first foe within {length} m,
      and costs {cost} mana.
    input: Channel
    owns_tags: [State.Busy, State.Casting.Beam]
    blocked_by: State.Casting
    cost: {Mana: 4}
    cooldown: 3
    numbers: {damage: Power * level, length: 10, interval: 0.14, pulses: 14}
    until: released
    steps:
      - &pulse
        commit: cost
        then:
          find: ray
          length: length
          toward: aim(self)
          enemies_of: self
          limit: 1
          each: [{damage: damage}, {cue: Cue.Hit.Light, to: found}]
        else: stop
      - {wait_repeat: interval, count: pulses, steps: *pulse}
    finally: {commit: cooldown}
  Meteor:
    <<: *attack
    description: >-
      Hold to aim, and let go. Foes within {radius} m take {Power * level} damage, and burn for {Burn.duration} s. Costs {cost} mana.
    input: Special
    owns_tags: State.Casting.Meteor
    blocked_by: State.Casting
    cost: {Mana: 40}
    cooldown: 7
    native: stock.Blast
    uses: {hit: Impact, whom: Enemy}
    numbers: {range: 11, radius: 2}
  Sanctuary:
    trigger: granted
    cancelled_by: State.Dead
    native: stock.Aura
    uses: {effect: Mending, whom: Friend}
    numbers: {radius: 3, interval: 0.25}

  # ---- Foes. Their bots only press buttons; `range` and `targets` say when that does anything. ----
  KeepWatch: {trigger: granted, graph: Watch}
  Thrust:
    extends: Downstroke
    input: Attack
    blocked_by: State.Busy
    cooldown: 1.7
    targets: enemies
    range: Reach
    numbers: {damage: 1.4 * Power, knockback: 0.4, freeze: 0.08}
    steps: [*wind_up, {wait_montage: Thrust, steps: *strike}]
  Smash:
    extends: Thrust
    cooldown: 2.4
    numbers: {damage: 1.5 * Power, knockback: 1.6, freeze: 0.16, stun: 0.7}
    steps: [*wind_up, {wait_montage: Smash, steps: *strike}]
  Hex:
    <<: *spell
    input: Shoot
    cooldown: 2.2
    targets: enemies
    range: 9.5
    steps:
      - wait: 0.7
      - {spawn: Orb, toward: target, speed: 7, distance: 14, caller: {Data.Damage: Power}}
  Quake:
    title: Wave of Fire
    tags: Ability.Attack.Spell
    cancelled_by: [State.Dead, State.Airborne]
    input: Special
    owns_tags: State.Busy
    blocked_by: State.Busy
    cooldown: 6
    steps:
      - wait: 0.8
      - wait_montage: Stamp
        steps:
          - {spawn: Wave, at: "offset(self, 0, 0, -1.45)", speed: 9, distance: 20, caller: {Data.Damage: Power}}
          - {cue: Cue.Stomp}
  Roar:
    trigger: granted
    owns_tags: State.Busy
    cancels: Ability.Attack
    steps: {wait_montage: Roar}
  Thorns:
    trigger: {event: Event.Hit}
    cooldown: 1.5
    blocked_by: State.Dead
    native: stock.Thorns
    uses: {hit: Curse, amount: Data.Damage}
    numbers: {share: 0.3}

volumes:
  Sight: {size: [13, 12, 6]}

graphs:
  Watch:
    nodes:
      sees: {kind: touch, on: $owner, volume: Sight, filter: "enemies($owner, $instigator)", then: alarm}
      hurt: {kind: damaged, on: $owner, then: alarm}
      alarm: {kind: apply, effect: Alert, to: $owner, then: shout}
      shout: {kind: cue, tag: Cue.Alarm, on: $owner, then: done}
      done: exit
