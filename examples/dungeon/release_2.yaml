# The balance patch: Sharp is stronger, Heavy is renamed, Brutal is gone, and Luck is new.
include: dungeon.yaml

redirects: {Heavy: Weighted}

attribute_sets:
  Fighter:
    Health: {base: 100, min: 0}
    Physical: 10
    Luck: 5
    PhysicalToFire: {base: 0, min: 0, max: 1}
    PhysicalResistance: {base: 0, max: 0.75}
    FireResistance: {base: 0, max: 0.75}

curves:
  Sharp: {keys: {1: 10, 100: 20}}
  Weighted: {keys: {1: 1.2, 100: 1.4}}

effects:
  Sharp: {duration: infinite, modifiers: {attribute: Physical, add: {curve: Sharp}}}
  Weighted: {duration: infinite, modifiers: {attribute: Physical, multiply: {curve: Weighted}}}
  Molten: {duration: infinite, modifiers: {attribute: PhysicalToFire, add: 0.5}}
  Scorching: {duration: infinite, grants_abilities: Scorch}

  Burning: {duration: 3, period: 1, modifiers: {attribute: Health, add: -4}}
  Undead:
    duration: infinite
    modifiers:
      - {attribute: PhysicalResistance, add: 0.5}
      - {attribute: FireResistance, add: -0.2}
      - {attribute: Physical, multiply: 0.3}

graphs:
  Rack:
    nodes:
      begin: {kind: entry, then: drop}
      drop: {kind: drop_item, affixes: [Sharp, Weighted, Molten, Scorching], count: 4}
  Chest:
    nodes:
      begin: {kind: entry, then: drop}
      drop: {kind: drop_item, affixes: [Sharp, Weighted, Molten], count: 2}
