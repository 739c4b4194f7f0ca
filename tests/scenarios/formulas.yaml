# Formulas in modifiers, bounds, conditions, costs and cooldowns, with the game's own names.
tags: [State.Cursed, Data.Charge]
constants: {HealthPerGrit: 20}
formulas: {Resisted: 1 - target.Ward / 100}
conditions: {Bloodied: Health <= 50% of MaxHealth}
attribute_sets:
  Stats:
    Health: {base: 200, min: 0, max: Grit * HealthPerGrit}
    MaxHealth: 200
    Grit: 10
    Wit: 30
    Ward: 25
    Mana: 100
    Speed: 100
effects:
  Hex:
    numbers: {raw: 2 * source.Wit + caller.Data.Charge}
    modifiers: {attribute: Health, add: "-raw * Resisted * (1 + count(target, State.Cursed))"}
  Curse:
    duration: source.Wit / 10
    grants_tags: State.Cursed
    stacking: {limit: 3}
    modifiers: {attribute: Speed, add: "-10 * pow(2, stacks - 1)"}
  Panic:
    duration: infinite
    active_if: Bloodied
    modifiers: {attribute: Speed, add: source.Wit + snapshot(source.Wit)}
  Share: {modifiers: {attribute: Mana, add: 10 / (target.Ward - 25)}}
abilities:
  Reap:
    target_requires: Bloodied & has(target, State.Cursed)
    cost: {Mana: 25% of Mana + 5 * level}
    cooldown: 60 / Wit
    steps: commit
scenario:
  actors: {witch: {sets: Stats, abilities: Reap}, knight: {sets: Stats}}
  script:
    - {apply: Panic, actor: knight, source: witch}
    - {apply: Hex, actor: knight, source: witch, caller: {Data.Charge: 4}}
    - {expect: knight, value: {Health: 152, Speed: 100}}
    - {apply: Curse, actor: knight, source: witch, stacks: 3}
    - {activate: Reap, actor: witch, target: knight, refused: true}
    - {apply: Hex, actor: knight, source: witch, caller: {Data.Charge: 0}}
    - {expect: knight, value: {Health: 62, Speed: 120}}
    - {activate: Reap, actor: witch, target: knight}
    - {expect: witch, value: {Mana: 70}}
    - {advance: 1.9}
    - {activate: Reap, actor: witch, target: knight, refused: true}
    - {advance: 0.1}
    - {activate: Reap, actor: witch, target: knight}
    - {set_base: {Wit: 50}, actor: witch}
    - {advance: 1}
    - {expect: knight, value: {Speed: 180}}
    - {set_base: {Grit: 2}, actor: knight}
    - {apply: Share, actor: knight, refused: true}
    - {expect: knight, value: {Health: 40, Mana: 100}}
