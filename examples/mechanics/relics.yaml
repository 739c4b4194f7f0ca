# Relics: the first card of each turn heals 1. Every third attack that is played out in a turn gives 1 Power.
stock: rpg
clocks: Turn
tags: [Card.Attack]
effects:
  Locket: {duration: infinite, clock: Turn, triggers: {kind: activated, tags: Card, gap: 1, steps: {heal: 1}}}
  Shuriken:
    duration: infinite
    clock: Turn
    period: 1
    variables: {played: 0}
    triggers:
      - {kind: tick, steps: {set: played, to: 0}}
      - kind: ended
        tags: Card.Attack
        if: "!event.cancelled"
        steps: [{set: played, to: played + 1}, {if: "mod(played, 3) == 0", change: Power, by: 1}]
abilities:
  Strike: {tags: Card.Attack, steps: {damage: 5}}
  Fumble: {tags: Card.Attack, steps: {end: cancelled}}

scenario:
  actors:
    hero: {sets: Combat, abilities: [Strike, Fumble], base: {Health: 50, Power: 0}}
    slime: {sets: Combat}
  script:
    - {apply: Locket, actor: hero}
    - {apply: Shuriken, actor: hero}
    - {activate: Strike, actor: hero, target: slime}
    # Time to think is not a turn.
    - {advance: 60}
    - {activate: Strike, actor: hero, target: slime}
    - {activate: Fumble, actor: hero, target: slime}
    - {expect: hero, value: {Power: 0, Health: 51}}
    - {activate: Strike, actor: hero, target: slime}
    - {activate: Strike, actor: hero, target: slime}
    - {advance: 1, clock: Turn}
    - {activate: Strike, actor: hero, target: slime}
    - {activate: Strike, actor: hero, target: slime}
    - {expect: hero, value: {Power: 1, Health: 52}}
