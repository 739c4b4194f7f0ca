# A designer's file: `gaskit run examples/08_content.yaml` plays its scenario.
tags: [State.Stunned, State.Burning]
curves:
  Heat: {keys: {1: -4, 5: -12}}
attribute_sets:
  Stats: {Health: {base: 100, min: 0}, Mana: 50}
effects:
  Burn:
    duration: 3
    period: 1
    grants_tags: State.Burning
    modifiers: {attribute: Health, add: {curve: Heat}}
abilities:
  Ignite:
    cancelled_by: State.Stunned
    cost: {Mana: 30}
    cooldown: 5
    steps: [{wait: 0.5}, commit, {apply: Burn}]
scenario:
  actors:
    mage: {sets: Stats, abilities: Ignite}
    orc: {sets: Stats}
  script:
    - {activate: Ignite, actor: mage, target: orc}
    - {advance: 4}
    - {expect: orc, value: {Health: 84}, matches: "!State.Burning"}
    - {activate: Ignite, actor: mage, refused: [cooldown, cost]}
