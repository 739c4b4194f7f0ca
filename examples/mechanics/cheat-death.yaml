# Cheat death: a lethal hit leaves 1 Health and 2 s of immunity, once in 60 s.
include: shared/blows.yaml
effects:
  CheatDeath:
    duration: infinite
    on_incoming:
      stage: last_stand
      if: event.amount >= Health
      steps:
        - {if: stacks(Cheated) == 0, then: [{apply: Cheated}, {apply: Untouchable}]}
        - {if: stacks(Cheated) == 0 | stacks(Untouchable) > 0, set: event.amount, to: Health - 1}
  Cheated: {duration: 60, stacking: {limit: 1}}
  Untouchable: {duration: 2, stacking: {limit: 1}, on_incoming: {stage: avoid, steps: block}}

scenario:
  actors: {rogue: {sets: Combat, base: {Shield: 50}}}
  script:
    - {apply: CheatDeath}
    # What the shield takes does not count towards a lethal hit.
    - {apply: Blow, caller: {Data.Damage: 120}}
    - {expect: rogue, value: {Health: 30}, stacks: {Cheated: 0}}
    - {apply: Blow, caller: {Data.Damage: 30}}
    - {advance: 1.9}
    - {apply: Blow, caller: {Data.Damage: 500}}
    - {expect: rogue, value: {Health: 1}, tag_count: {State.Dead: 0}}
    - {advance: 58.1}
    - {apply: Blow, caller: {Data.Damage: 500}}
    - {expect: rogue, value: {Health: 1}, tag_count: {State.Dead: 0}}
    - {advance: 2}
    - {apply: Blow, caller: {Data.Damage: 1}}
    - {expect: rogue, tag_count: {State.Dead: 1}}
