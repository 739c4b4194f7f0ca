# A game's own damage rules, with nothing from stock: types, a critical roll, armour, shields, life
# steal from what was really lost, and one death. The attacker learns what it did.
tags: [Physical, Critical, Fallen]
attribute_sets:
  Body:
    Life: {base: 100, min: 0, max: 100, on_empty: Death}
    Ward: {min: 0, pool: true}
    Harm: {meta: true, damages: Life}
    Aid: {meta: true, heals: Life}
  Traits: {Plate: 0, Luck: 0, Leech: 0, Kills: 0, LastCritical: 0}
rules:
  Crits: {stage: critical, steps: {roll: source.Luck, then: [{mark: Critical}, {set: event.amount, to: 2 * event.amount}]}}
  Plating: {stage: mitigate, if: Physical, steps: {set: event.amount, to: event.amount * 100 / (100 + Plate)}}
  Warding:
    stage: absorb
    steps: [{let: {taken: "min(Ward, event.amount)"}}, {change: Ward, by: -taken}, {set: event.amount, to: event.amount - taken}]
  Leeching: {stage: after, steps: {heal: event.dealt * source.Leech, to: source}}
effects:
  Death: {duration: infinite, grants_tags: Fallen}
  Records:
    duration: infinite
    triggers:
      - {kind: dealt, tags: Critical, steps: {change: LastCritical, to: event.dealt}}
      - {kind: killed, steps: {change: Kills, by: 1}}
  Bubble: {duration: 5, modifiers: {attribute: Ward, add: 15}}
abilities:
  Cut: {steps: {damage: 40, tags: Physical}}
  Zap: {steps: {damage: 40}}
  Raise: {steps: {revive: target, with: 25}}

scenario:
  actors:
    hero: {sets: [Body, Traits], base: {Life: 10, Leech: 0.5}, abilities: [Cut, Zap, Raise]}
    orc: {sets: [Body, Traits], base: {Plate: 100}}
  script:
    - {apply: Records, actor: hero}
    # 40 is halved, the ward takes 15, and the hero steals half of the other 5.
    - {apply: Bubble, actor: orc}
    - {activate: Cut, actor: hero, target: orc}
    - {expect: orc, value: {Life: 95, Ward: 0}}
    - {expect: hero, value: {Life: 12.5, LastCritical: 0}}
    - {set_base: {Luck: 1}, actor: hero}
    - {activate: Zap, actor: hero, target: orc}
    - {expect: hero, value: {Life: 52.5, LastCritical: 80}}
    # Only 15 is left to lose, and a corpse has nothing more.
    - {activate: Zap, actor: hero, target: orc}
    - {activate: Zap, actor: hero, target: orc}
    - {expect: hero, value: {Life: 60, LastCritical: 15, Kills: 1}}
    - {expect: orc, value: {Life: 0}, tag_count: {Fallen: 1}}
    - {activate: Raise, actor: hero, target: orc}
    - {expect: orc, value: {Life: 25}, tag_count: {Fallen: 0}}
    - {activate: Zap, actor: hero, target: orc}
    - {expect: hero, value: {Kills: 2}}
