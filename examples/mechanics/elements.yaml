# Elements: Frost on Wet spends both and freezes, and a heavy hit shatters the ice for double.
include: shared/blows.yaml
tags: [Element.Frost, Weight.Heavy, State.Frozen]
effects:
  Chill: {duration: 4, tags: Element.Frost}
  Wet:
    duration: 10
    stacking: {limit: 1}
    on_incoming: {if: Element.Frost, steps: [block, {apply: Frozen, source: event.source}, end]}
  Frozen:
    duration: 3
    grants_tags: State.Frozen
    on_incoming: {stage: bonus, if: Weight.Heavy, steps: [{set: event.amount, to: 2 * event.amount}, end]}
abilities:
  Hammer: {steps: {repeat: 2, steps: {damage: 10, tags: Weight.Heavy}}}

scenario:
  actors: {hero: {sets: Combat, abilities: Hammer}, orc: {sets: Combat}}
  script:
    - {apply: Wet, actor: orc}
    - {apply: Chill, actor: orc, source: hero, refused: true}
    - {expect: orc, stacks: {Wet: 0, Chill: 0, Frozen: 1}}
    # A light hit leaves the ice alone. Of two heavy ones at one instant, only the first shatters it.
    - {apply: Blow, actor: orc, source: hero}
    - {expect: orc, value: {Health: 90}, stacks: {Frozen: 1}}
    - {activate: Hammer, actor: hero, target: orc}
    - {expect: orc, value: {Health: 60}, stacks: {Frozen: 0}}
    - {apply: Chill, actor: orc, source: hero}
    - {expect: orc, stacks: {Chill: 1, Frozen: 0}}
