# One ability for each stock body.
stock: combat
tags: [Busy, Buffed, Airborne, Launch, Fly, Charge, Friend]
conditions: {Foe: "!Friend", Ally: Friend}
attribute_sets:
  Stats: {Stamina: {base: 100, min: 0}}
effects:
  Buff: {duration: infinite, grants_tags: Buffed, stacking: {limit: 1}}
  Light: {modifiers: {attribute: Damage, add: 1}}
  Heavy: {modifiers: {attribute: Damage, add: 10}}
  Charged: {modifiers: {attribute: Damage, add: {caller: Charge, scale: 40}}}
  Strike: {executions: stock.damage}
abilities:
  Jump: {<<: &held {input: go, owns_tags: Busy}, native: stock.Jump, uses: [Launch, Airborne], numbers: 7}
  Sprint: {<<: *held, native: stock.Sprint, uses: Buff, numbers: 0.25, cost: {Stamina: 30}, cooldown: 1}
  Dash: {<<: *held, native: stock.Dash, uses: Buff, numbers: [2, 3, 0.2]}
  Combo: {<<: *held, native: stock.Combo, uses: [Light, Light, Heavy], numbers: [0.3, 0.2], input_buffer: 0.1}
  Shot: {<<: *held, native: stock.ChargedShot, uses: [Charged, Charge], numbers: 1}
  Beam: {<<: *held, native: stock.Beam, uses: [Light, Foe], numbers: [0.25, 10], cost: {Stamina: 10}}
  Throw: {<<: *held, native: stock.Projectile, uses: [Strike, Flight]}
  Flight: {native: stock.Flight, uses: Fly, numbers: [20, 2]}
  Blast: {<<: *held, native: stock.Blast, uses: [Heavy, Foe], numbers: [10, 2], cost: {Stamina: 50}}
  Aura: {<<: *held, native: stock.Aura, uses: [Buff, Ally], numbers: [3, 0.25]}
  Thorns: {trigger: {event: Event.Hit}, native: stock.Thorns, uses: [Strike, Data.Damage], numbers: 1}
