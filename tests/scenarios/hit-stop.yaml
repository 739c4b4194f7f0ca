# A blow holds both fighters, so the victim's flight and the striker's next step come that much later.
stock: combat
abilities:
  Shove:
    steps:
      - {propel: target, away_from: self, distance: 4, time: 0.5}
      - {hit_stop: 0.5}
      - {hit_stop: 0.25}                     # Holds overlap.
      - {hit_stop: 0.25, of: self}
      - {wait: 0.25}
      - {damage: 10}
  Tap: {steps: {hit_stop: -Power, else: {damage: 1}}}
scenario:
  actors:
    hero: {sets: Combat, abilities: [Shove, Tap], at: [0, 0, 0]}
    orc: {sets: Combat, at: [1, 0, 0]}
  script:
    - {activate: Shove, actor: hero, target: orc}
    - {advance: 0.45}
    - {expect: orc, at: [1, 0, 0], value: {Health: 100}}
    - {advance: 0.3}
    - {expect: orc, at: [3, 0, 0], value: {Health: 90}}
    - {advance: 0.25}
    - {expect: orc, at: [5, 0, 0]}
    - {activate: Tap, actor: hero, target: orc}
    - {expect: orc, value: {Health: 89}}
