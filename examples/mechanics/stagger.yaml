# Stagger: 40% of each hit joins a pool that is paid over 4 s.
include: shared/blows.yaml
effects:
  Stagger:
    duration: infinite
    on_incoming:
      stage: defer
      steps:
        - {apply: Staggered, source: event.source, caller: {Data.Damage: 40% * event.amount}}
        - {set: event.amount, to: 60% * event.amount}
  Staggered:
    duration: 4
    period: 1
    tick_on_apply: false
    stacking: {limit: 1, period: reset}
    variables: {owed: owed + caller.Data.Damage, ticks: 4}
    triggers:
      kind: tick
      steps: [{damage: owed / ticks, from: absorb}, {set: owed, to: owed - owed / ticks}, {set: ticks, to: ticks - 1}]

scenario:
  actors: {monk: {sets: Combat, base: {MaxHealth: 200, Health: 200, Armour: 100}}, orc: {sets: Combat}}
  script:
    - {apply: Stagger, actor: monk}
    # 100 is left after armour. The ticks of 10 meet neither armour nor the stagger again.
    - {apply: Blow, actor: monk, source: orc, caller: {Data.Damage: 200}}
    - {expect: monk, value: {Health: 140}}
    - {advance: 2}
    - {expect: monk, value: {Health: 120}}
    # 12 more joins the 20 that is owed, which starts a new 4 s.
    - {apply: Blow, actor: monk, source: orc, caller: {Data.Damage: 60}}
    - {advance: 1}
    - {expect: monk, value: {Health: 94}}
    - {advance: 9}
    - {expect: monk, value: {Health: 70}, stacks: {Staggered: 0}}
