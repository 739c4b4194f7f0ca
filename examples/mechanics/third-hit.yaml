# Third hit: every third on one target deals 8% of its MaxHealth.
include: shared/blows.yaml
effects:
  SilverBolts:
    duration: infinite
    triggers: {kind: dealt, steps: {apply: Silvered, to: event.target, source: self}}
  Silvered:
    duration: 4
    stacking: {by: source, limit: 3}
    triggers: {kind: stacks, if: stacks == 3, steps: [{damage: 8% * MaxHealth, tags: Damage.True, from: avoid}, end]}

scenario:
  actors:
    hero: {sets: Combat}
    ally: {sets: Combat}
    ogre: {sets: Combat, base: {MaxHealth: 1000, Health: 1000, Armour: 100}}
    imp: {sets: Combat}
  script:
    - {apply: SilverBolts, actor: hero}
    - {apply: SilverBolts, actor: ally}
    # Hits on another target, and another's hits, do not count.
    - {apply: Blow, actor: ogre, source: hero}
    - {apply: Blow, actor: imp, source: hero}
    - {apply: Blow, actor: ogre, source: ally}
    - {apply: Blow, actor: ogre, source: hero}
    - {expect: ogre, value: {Health: 985}}
    # The bonus is secondary, so it starts no new count. The ally's one stack is left.
    - {apply: Blow, actor: ogre, source: hero}
    - {expect: ogre, value: {Health: 900}, stacks: {Silvered: 1}}
    - {apply: Blow, actor: ogre, source: hero}
    - {expect: ogre, value: {Health: 895}}
