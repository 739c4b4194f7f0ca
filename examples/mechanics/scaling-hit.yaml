# Scaling hit: 60, 100 or 140 by level, plus 70% of Power, against a Resist that may be negative.
stock: rpg
curves:
  Rank: {keys: {1: 60, 3: 140}}
abilities:
  Flare:
    steps: {damage: "curve(Rank, level) + 70% * Power", tags: Damage.Magic}

scenario:
  actors:
    mage: {sets: Combat, base: {Power: 100}, abilities: Flare}
    elder: {sets: Combat, base: {Power: 0}}
    golem: {sets: [Combat, Rpg], base: {MaxHealth: 1000, Health: 1000, Armour: 300}}
  script:
    # Armour is nothing to magic.
    - {activate: Flare, actor: mage, target: golem}
    - {expect: golem, value: {Health: 870}}
    - {set_base: {Resist: 100}, actor: golem}
    - {activate: Flare, actor: mage, target: golem}
    - {expect: golem, value: {Health: 805}}
    # At level 2 it is 100, times 2 - 100 / 200.
    - {grant: Flare, actor: elder, level: 2}
    - {set_base: {Resist: -100}, actor: golem}
    - {activate: Flare, actor: elder, target: golem}
    - {expect: golem, value: {Health: 655}}
