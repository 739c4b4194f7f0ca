# A duel of about a minute.
#   gaskit sim examples/balance/duel.yaml --runs 10000
#   gaskit run examples/balance/duel.yaml --seed 7 --quiet --report duel.html
stock: combat
tags: [State.Busy, State.Stunned, State.Burning]
attribute_sets:
  Resources:
    Mana: {base: 100, min: 0, max: 100}

effects:
  Hit: {executions: stock.damage}
  Stun: {duration: 2, grants_tags: State.Stunned}
  Sunder:
    duration: 10
    stacking: {limit: 3}
    modifiers: {attribute: Armour, add: -8}
  Fury:
    duration: 8
    modifiers: [{attribute: Power, multiply: 1.3}, {attribute: CritChance, add: 0.2}]
  Burn:
    duration: 8
    period: 2
    tick_on_apply: false
    grants_tags: State.Burning
    modifiers: {attribute: Damage, add: 0.4 * snapshot(source.Power)}
  Ward:
    modifiers: {attribute: Shield, add: 120}
  Focus:
    duration: infinite
    period: 3
    modifiers: {attribute: Mana, add: 15}

abilities:
  Slash: &swing
    owns_tags: State.Busy
    blocked_by: State.Busy
    cancelled_by: State.Stunned
    steps: [{wait: 1.2}, {apply: Hit}]
  Cleave:
    <<: *swing
    cooldown: 6
    steps: [{wait: 1.2}, {apply: Hit}, {apply: Sunder}]
  Bash:
    blocked_by: [State.Busy, State.Stunned]
    cooldown: 15
    steps: {apply: Stun}
  Enrage:
    cooldown: 30
    steps: {apply: Fury, to: self}
  Fireball:
    <<: *swing
    cost: {Mana: 10}
    steps: [{wait: 1.8}, commit, {apply: Hit}]
  Ignite:
    <<: *swing
    cost: {Mana: 10}
    steps: [{wait: 0.8}, commit, {apply: Burn}]
  Barrier:
    blocked_by: State.Stunned
    cost: {Mana: 20}
    cooldown: 25
    steps: {apply: Ward, to: self}

scenario:
  actors:
    knight:
      sets: Combat
      base: {MaxHealth: 1400, Health: 1400, Power: 26, Armour: 30, CritChance: 0.15}
      abilities: [Slash, Cleave, Bash, Enrage]
      reaction: {min: 0.1, max: 0.3}
      priorities:
        - {use: Enrage, if_target: stacks(Sunder) >= 2}
        - {use: Bash, if_target: State.Busy}
        - Cleave
        - Slash
    mage:
      sets: [Combat, Resources]
      base: {MaxHealth: 1050, Health: 1050, Power: 50, Armour: 25, CritChance: 0.25}
      abilities: [Fireball, Ignite, Barrier]
      reaction: {min: 0.1, max: 0.3}
      priorities:
        - {use: Barrier, target: self, if: Health < 70% of MaxHealth & Shield == 0}
        - {use: Ignite, if_target: "!State.Burning"}
        - Fireball
  script:
    - {apply: Focus, actor: mage}
  fight:
    health: [Health, Shield]
    time_limit: 120
