# Thorns: returns 20% of what is lost. What is returned is secondary, so it is never returned again.
include: shared/blows.yaml
effects:
  Thorns:
    duration: infinite
    triggers:
      kind: damaged
      if: event.source != self
      steps: {damage: 20% * event.dealt, to: event.source, source: self, from: avoid}

scenario:
  actors:
    hero: {sets: Combat, base: {Armour: 100, CritChance: 1}}
    orc: {sets: Combat}
  script:
    - {apply: Thorns, actor: hero}
    - {apply: Thorns, actor: orc}
    # Armour halves the blow. The answer starts past the critical roll.
    - {apply: Blow, actor: hero, source: orc, caller: {Data.Damage: 100}}
    - {expect: hero, value: {Health: 50}}
    - {expect: orc, value: {Health: 90}}
    # A killing blow is answered too, for the 50 that it took.
    - {apply: Blow, actor: hero, source: orc, caller: {Data.Damage: 1000}}
    - {expect: orc, value: {Health: 80}}
    - {apply: Blow, actor: orc, caller: {Data.Damage: 10}}
    - {expect: orc, value: {Health: 70}}
