# Timed shields: the soonest to expire is spent first, and expiry takes only what is left of that one.
# The barrier bursts on whoever breaks it.
include: shared/blows.yaml
effects:
  Barrier:
    duration: 5
    modifiers: {attribute: Shield, add: 100}
    on_incoming:
      stage: after
      if: unspent == 0
      steps: [{damage: 25, to: event.source, source: self, tags: Damage.True}, end]
  Ward: {duration: 2, modifiers: {attribute: Shield, add: 60}}

scenario:
  actors: {hero: {sets: Combat}, orc: {sets: Combat}}
  script:
    - {apply: Barrier, actor: hero}
    - {apply: Ward, actor: hero}
    - {apply: Blow, actor: hero, source: orc, caller: {Data.Damage: 40}}
    - {expect: hero, value: {Shield: 120, Health: 100}}
    # The ward takes its last 20 with it.
    - {advance: 2}
    - {expect: hero, value: {Shield: 100}}
    - {apply: Blow, actor: hero, source: orc, caller: {Data.Damage: 110}}
    - {expect: hero, value: {Shield: 0, Health: 90}, stacks: {Barrier: 0}}
    - {expect: orc, value: {Health: 75}}
    # One that only runs out does not burst.
    - {apply: Barrier, actor: hero}
    - {apply: Blow, actor: hero, source: orc, caller: {Data.Damage: 99}}
    - {advance: 5}
    - {expect: hero, value: {Shield: 0, Health: 90}}
    - {expect: orc, value: {Health: 75}}
