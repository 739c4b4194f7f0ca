# The fight that part-1.json and part-2.json are of. It never changes.
stock: combat
effects:
  Strike: {executions: stock.damage}
abilities:
  Slash: {cooldown: 1, steps: {apply: Strike}}
scenario:
  actors:
    knight: {sets: Combat, base: {CritChance: 0.3}, abilities: Slash, priorities: Slash}
    orc: {sets: Combat, base: {Power: 12}, abilities: Slash, priorities: Slash}
