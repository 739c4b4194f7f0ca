# Two against two, on either side of a wall. The bots walk round it, aim and confirm.
#   gaskit sim examples/balance/skirmish.yaml
stock: combat
tags: [State.Busy, State.Slowed]
conditions:
  Foes: enemies(source, target)
effects:
  Chill: {duration: 2, grants_tags: State.Slowed, modifiers: {attribute: Armour, add: -10}}
  Scorch: {executions: stock.damage}
abilities:
  Slash: &attack
    range: 2
    targets: enemies
    owns_tags: State.Busy
    blocked_by: State.Busy
    cooldown: 1
    steps: [{damage: 14}, {wait: 0.3}]
  Frost: {<<: *attack, range: 12, needs_sight: true, cooldown: 2, steps: [{wait: 0.8}, {damage: 14}, {apply: Chill}]}
  Meteor: {blocked_by: State.Busy, cooldown: 5, native: stock.Blast, uses: [Scorch, Foes], numbers: [10, 3]}

scenario:
  actors:
    knight: &melee
      sets: Combat
      team: castle
      at: [-10, 0, 1]
      radius: 0.5
      speed: if(has(State.Slowed), 3, 6)
      abilities: Slash
      priorities: Slash
      pick: nearest
      reaction: {min: 0.1, max: 0.3}
    mage: {<<: *melee, at: [-12, 0, -1], abilities: [Meteor, Frost], priorities: [Meteor, Frost]}
    orc: {<<: *melee, team: horde, at: [10, 0, 1]}
    goblin: {<<: *melee, team: horde, at: [10, 0, -1], base: {Health: 60}}
  script:
    - {wall: [0, 0, -4], to: [0, 0, 4], thickness: 1, actor: knight}
  fight: {time_limit: 120}
