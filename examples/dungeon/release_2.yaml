# The balance patch: Sharp is stronger, Heavy is renamed, Brutal is gone, and Luck is new.
extends: release_1.yaml
drops: {curves: [Heavy, Brutal], effects: [Heavy, Brutal]}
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
  Weighted: {duration: infinite, modifiers: {attribute: Physical, multiply: {curve: Weighted}}}

graphs:
  Rack:
    nodes:
      begin: {kind: entry, then: drop}
      drop: {kind: drop_item, affixes: [Sharp, Weighted, Molten, Scorching], count: 4}
  Chest:
    nodes:
      begin: {kind: entry, then: drop}
      drop: {kind: drop_item, affixes: [Sharp, Weighted, Molten], count: 2}
