# Three heroes against an ogre and its whelps. The ogre wins if it lasts 90 seconds.
#   gaskit sim examples/balance/raid.yaml
stock: combat
tags: [State.Busy, State.Taunting]

effects:
  Hit: {executions: stock.damage}
  Taunt: {duration: 6, grants_tags: State.Taunting}
  Renew:
    duration: 6
    period: 2
    stacking: {limit: 1}
    modifiers: {attribute: Health, add: 22}

abilities:
  Strike: &swing
    owns_tags: State.Busy
    blocked_by: State.Busy
    steps: [{wait: 1.5}, {apply: Hit}]
  Renew:
    <<: *swing
    cooldown: 4
    steps: [{wait: 1}, {apply: Renew}]
  Taunt:
    cooldown: 9
    steps: {apply: Taunt, to: self}

scenario:
  actors:
    tank: &hero
      team: heroes
      sets: Combat
      base: {MaxHealth: 700, Health: 700, Power: 14, Armour: 80}
      abilities: [Strike, Taunt]
      reaction: {min: 0.1, max: 0.5}
      pick: {lowest: Health}
      priorities: [Taunt, Strike]
    rogue:
      <<: *hero
      base: {MaxHealth: 350, Health: 350, Power: 32, CritChance: 0.3}
      priorities: Strike
    priest:
      <<: *hero
      base: {MaxHealth: 300, Health: 300, Power: 12}
      abilities: [Strike, Renew]
      priorities:
        - {use: Renew, target: ally, if_target: Health < 75% of MaxHealth & stacks(Renew) == 0}
        - Strike
    ogre: &monster
      team: monsters
      vital: true
      sets: Combat
      base: {MaxHealth: 2600, Health: 2600, Power: 66, CritChance: 0.1}
      abilities: Strike
      reaction: 0.3
      priorities:
        - {use: Strike, if_target: State.Taunting}
        - {use: Strike, pick: random}
    whelp 1: &whelp
      <<: *monster
      vital: false
      base: {MaxHealth: 150, Health: 150, Power: 10}
    whelp 2: *whelp
  fight:
    time_limit: 90
    at_limit: {winner: monsters}
