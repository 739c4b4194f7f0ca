# Talents: an effect changes an ability's named numbers. One gives a spell 2 more projectiles, and
# another gives all fire spells 20% more radius.
tags: [Spell.Fire, Spell.Frost]
attribute_sets:
  Stats: {Health: 100}
effects:
  Barrage: {duration: infinite, modifiers: {number: projectiles, of: Firebolt, add: 2}}
  Wildfire:
    duration: infinite
    stacking: {by: target, limit: 2}
    modifiers: {number: radius, if_spec: Spell.Fire, multiply: 1.2}
  Hit: {modifiers: {attribute: Health, add: -5}}
abilities:
  Firebolt:
    tags: Spell.Fire
    numbers: {projectiles: 1}
    steps: {repeat: projectiles, steps: {apply: Hit}}
  Flare: {tags: Spell.Fire, numbers: {radius: 5}, steps: {if: distance <= radius, then: {apply: Hit}}}
  Chill: {tags: Spell.Frost, numbers: {radius: 5}, steps: {if: distance <= radius, then: {apply: Hit}}}

scenario:
  actors:
    mage: {abilities: [Firebolt, Flare, Chill], at: [0, 0, 0]}
    orc: {sets: Stats, abilities: Firebolt, at: [6, 0, 0]}
  script:
    - {activate: Firebolt, actor: mage, target: orc}
    - {activate: Flare, actor: mage, target: orc}
    - {expect: orc, value: {Health: 95}}
    - {apply: Barrage, actor: mage}
    - {activate: Firebolt, actor: mage, target: orc}
    - {expect: orc, value: {Health: 80}}
    # The talent is the mage's alone.
    - {activate: Firebolt, actor: orc, target: orc}
    - {expect: orc, value: {Health: 75}}
    # Fire reaches 6 m now, and frost still 5.
    - {apply: Wildfire, actor: mage}
    - {activate: Flare, actor: mage, target: orc}
    - {activate: Chill, actor: mage, target: orc}
    - {expect: orc, value: {Health: 70}}
    # A second rank makes it 7 m, and not 7.2.
    - {apply: Wildfire, actor: mage}
    - {move: [7.1, 0, 0], actor: orc}
    - {activate: Flare, actor: mage, target: orc}
    - {move: [6.9, 0, 0], actor: orc}
    - {activate: Flare, actor: mage, target: orc}
    - {expect: orc, value: {Health: 65}}
    - {remove: Barrage, actor: mage}
    - {activate: Firebolt, actor: mage, target: orc}
    - {expect: orc, value: {Health: 60}}
