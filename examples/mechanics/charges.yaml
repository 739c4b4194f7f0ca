# Charges: 3, regained one at a time. Haste in mid-recharge changes only the pace.
attribute_sets:
  Stats: {Haste: 0}
effects:
  Frenzy: {duration: 2, modifiers: {attribute: Haste, add: 100}}
  Boots: {duration: infinite, grants_abilities: Blink}
abilities:
  Blink:
    charges: {count: 3, recharge: 8 / (1 + Haste / 100)}

scenario:
  actors:
    mage: {sets: Stats}
  script:
    - {apply: Boots}
    - {activate: Blink}
    - {advance: 2}
    - {activate: Blink}
    - {activate: Blink}
    - {activate: Blink, refused: cost}
    # 6 s are left. Twice the pace for 2 s does 4 s of that.
    - {apply: Frenzy}
    - {expect: mage, formula: {charges(Blink): 0}, remaining: {Blink (recharge): 3}}
    - {advance: 2}
    - {expect: mage, formula: {charges(Blink): 0}, remaining: {Blink (recharge): 2}}
    # Taking the boots off and on again refills nothing.
    - {remove: Boots}
    - {apply: Boots}
    - {activate: Blink, refused: cost}
    - {advance: 2}
    - {expect: mage, formula: {charges(Blink): 1}}
    - {advance: 15.9}
    - {expect: mage, formula: {charges(Blink): 2}}
    # It never holds more than 3.
    - {advance: 30}
    - {expect: mage, formula: {charges(Blink): 3}}
