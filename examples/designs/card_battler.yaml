clocks: Turn
tags: [Attack, Debuff.Weak, Debuff.Frail]
attribute_sets:
  Stats: {Health: {base: 50, min: 0}, Energy: 3}
effects:
  Strike: {tags: Attack, modifiers: {attribute: Health, add: -14}}
  Poison:
    clock: Turn
    duration: 1
    period: 1
    tick_on_apply: false
    stacking: {duration: keep, expiry: drop_one}
    modifiers: {attribute: Health, add: -1}
  Weak: {clock: Turn, duration: 2, grants_tags: Debuff.Weak}
  Frail: {clock: Turn, duration: 2, grants_tags: Debuff.Frail}
  Ward: {duration: infinite, stacking: {}, immune_to: Debuff, spends_stacks: 1}
  Iron Plate: {duration: infinite, on_incoming: {function: TakeFourLess, if: Attack, priority: 2}}
  Paper Charm: {duration: infinite, on_incoming: {function: TakeHalf, if: Attack, priority: 1}}
abilities:
  Attack: {cost: {Energy: 1}, steps: {apply: Strike}}
  Curse: {cost: {Energy: 1}, steps: [{apply: Weak}, {apply: Frail}]}
  Envenom: {cost: {Energy: 1}, steps: [{apply: Poison}, {apply: Poison}, {apply: Poison}]}
