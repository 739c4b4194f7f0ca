# The game as shipped.
include: room.yaml

attribute_sets:
  Fighter:
    Health: {base: 100, min: 0}
    Physical: 10
    PhysicalToFire: {base: 0, min: 0, max: 1}
    PhysicalResistance: {base: 0, max: 0.75}
    FireResistance: {base: 0, max: 0.75}

# An affix's level is its roll, from 1 to 100. Items keep the roll, so a patch can move the range.
curves:
  Sharp: {keys: {1: 5, 100: 10}}
  Heavy: {keys: {1: 1.2, 100: 1.4}}
  Brutal: {keys: {1: 1.1, 100: 1.2}}

effects:
  # Flat, increased (which add together) and more (which multiply).
  Sharp: {duration: infinite, modifiers: {attribute: Physical, add: {curve: Sharp}}}
  Heavy: {duration: infinite, modifiers: {attribute: Physical, multiply: {curve: Heavy}}}
  Brutal: {duration: infinite, modifiers: {attribute: Physical, compound: {curve: Brutal}}}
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
      drop: {kind: drop_item, affixes: [Sharp, Heavy, Brutal, Molten, Scorching], count: 5}
  Chest:
    nodes:
      begin: {kind: entry, then: drop}
      drop: {kind: drop_item, affixes: [Sharp, Heavy, Brutal, Molten], count: 2}
