tags: [Hit.Heavy, Hit.Shot, Guarding]
attribute_sets:
  Stats: {Health: {base: 100, min: 0}}
effects:
  Slam: {tags: Hit.Heavy, modifiers: {attribute: Health, add: -20}}
  Shot: {tags: Hit.Shot, modifiers: {attribute: Health, add: -5}}
  Guard: {duration: 0.5, grants_tags: Guarding, on_incoming: {function: Deflect, if: Hit.Shot}}
abilities:
  Punch: {steps: [{wait: 0.1}, {apply: Slam}, {wait: 0.2}]}
  Shoot: {steps: {apply: Shot}}
  Parry: {steps: {apply: Guard, to: self}}
  Taunt: {steps: {wait: 0.3}}
