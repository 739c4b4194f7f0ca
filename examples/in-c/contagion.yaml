extends: ../mechanics/contagion.yaml
effects:
  Plague:
    duration: 10
    period: 1
    stacking: {by: source}
    modifiers: {attribute: Damage, add: 5}
    triggers: {kind: death, steps: {spread: 8}}
