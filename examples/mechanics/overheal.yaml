# Overheal: the excess becomes a shield, up to 20% of MaxHealth.
include: shared/blows.yaml
effects:
  Overheal:
    duration: infinite
    triggers:
      kind: healed
      secondary: true
      steps: {change: Shield, by: "clamp(20% * MaxHealth - Shield, 0, event.excess)"}

scenario:
  actors: {hero: {sets: [Combat, Rpg], base: {Health: 90}}, orc: {sets: Combat}}
  script:
    - {apply: Overheal, actor: hero}
    - {apply: Mending, actor: hero, caller: {Data.Damage: 6}}
    - {expect: hero, value: {Health: 96, Shield: 0}}
    - {apply: Mending, actor: hero, caller: {Data.Damage: 10}}
    - {expect: hero, value: {Health: 100, Shield: 6}}
    # Stolen life is secondary, and counts because the trigger asks.
    - {set_base: {LifeSteal: 0.5}, actor: hero}
    - {apply: Blow, actor: orc, source: hero, caller: {Data.Damage: 10}}
    - {expect: hero, value: {Shield: 11}}
    - {apply: Mending, actor: hero, caller: {Data.Damage: 500}}
    - {expect: hero, value: {Shield: 20}}
    # The dead are not healed, so there is no excess.
    - {apply: Blow, actor: hero, source: orc, caller: {Data.Damage: 500}}
    - {apply: Mending, actor: hero, caller: {Data.Damage: 500}}
    - {expect: hero, value: {Health: 0, Shield: 0}}
