# `swap` is an action in plugin.c: gaskit run duel.yaml --plugin game.so
stock: combat
abilities:
  Sunder: {cooldown: 60, steps: {swap: Health}}
  Stab: {cooldown: 1, steps: {damage: 10}}
scenario:
  actors:
    demon: {sets: Combat, base: {Health: 20}, abilities: [Sunder, Stab], priorities: Stab}
    knight: {sets: Combat, abilities: Stab, priorities: Stab}
  script:
    - {activate: Sunder, actor: demon, target: knight}
    - {expect: demon, formula: {Health: 100, knight.Health: 20}}
