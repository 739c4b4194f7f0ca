# Diminishing returns: stuns last 100, 50, 25 and then 0%. It resets 15 s after the last one ends.
tags: [Control.Stun]
effects:
  Diminishing:
    duration: infinite
    on_incoming:
      if: Control.Stun
      priority: -10
      steps:
        - {if: stacks(Hardened) == 3, then: [block, stop]}
        - {set: event.duration, to: "event.duration * pow(50%, stacks(Hardened))"}
        - {apply: Hardened, duration: event.duration + 15}
  Hardened: {duration: 15, stacking: {limit: 3}}
  Bash: {duration: 4, tags: Control.Stun}

scenario:
  actors: {hero: {}}
  script:
    - {apply: Diminishing}
    - {apply: Bash}
    - {expect: hero, remaining: {Bash: 4}}
    - {advance: 4}
    - {apply: Bash}
    - {expect: hero, remaining: {Bash: 2}}
    - {advance: 2}
    - {apply: Bash}
    - {expect: hero, remaining: {Bash: 1}}
    # One that is refused does not put the reset off.
    - {advance: 15.9}
    - {apply: Bash, refused: true}
    - {advance: 0.1}
    - {apply: Bash}
    - {expect: hero, remaining: {Bash: 4}}
