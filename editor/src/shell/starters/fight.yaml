# Ctrl+Space offers what can go at the cursor. The Try panel plays the scenario after each change.
attribute_sets:
  Vitals:
    Health: {base: 100, min: 0}
    Mana: 50

effects:
  Burn:
    duration: 3
    period: 1
    modifiers: {attribute: Health, add: -5}

abilities:
  Fireball:
    cost: {Mana: 20}
    cooldown: 2
    steps:
      - wait: 0.5
      - apply: Burn

scenario:
  actors:
    Mage: {sets: Vitals, abilities: Fireball}
    Orc: {sets: Vitals, at: [5, 0, 0]}
  script:
    - {activate: Fireball, actor: Mage, target: Orc}
    - advance: 4
