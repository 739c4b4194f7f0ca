# Ctrl+Space offers what can go at the cursor. The Try panel plays the scenario after each change.
tags: [Player]

attribute_sets:
  Vitals:
    Health: {base: 100, min: 0}

effects:
  Impale:
    modifiers: {attribute: Health, add: -40}

volumes:
  Pit: {centre: [9, 0, 0], size: [2, 2, 2]}

graphs:
  Trap:
    nodes:
      step: {kind: touch, volume: Pit, filter: Player, then: fuse}
      fuse: {kind: delay, seconds: 2, then: spikes}
      spikes: {kind: apply, effect: Impale}

scenario:
  actors:
    Hero: {sets: Vitals, tags: Player, at: [0, 0, 0]}
  script:
    - start_level: Trap
    - {move: [9, 0, 0], actor: Hero}
    - advance: 3
