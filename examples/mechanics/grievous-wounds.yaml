# Grievous wounds: healing is cut by 40%. A blight then swallows the next 30 of it.
stock: rpg
effects:
  Grievous:
    duration: 3
    on_incoming: {attribute: Health, stage: mitigate, steps: {set: event.amount, to: 60% * event.amount}}
  Blight:
    duration: 10
    variables: {left: 30}
    until: left == 0
    on_incoming:
      attribute: Health
      stage: absorb
      steps: [{let: {taken: "min(left, event.amount)"}}, {set: event.amount, to: event.amount - taken}, {set: left, to: left - taken}]

scenario:
  actors:
    hero: {sets: Combat, base: {Health: 10}}
  script:
    - {apply: Grievous}
    - {heal: 10}
    # Damage is not healing, so it is not cut.
    - {damage: 5}
    - {expect: hero, value: {Health: 11}}
    - {apply: Blight}
    - {heal: 100}
    - {expect: hero, value: {Health: 41}, stacks: {Blight: 0}}
