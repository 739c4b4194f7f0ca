# Tenacity: shortens stuns and slows, but not knock-ups.
tags: [Control.Stun, Control.Slow, Control.KnockUp]
attribute_sets:
  Will: {Tenacity: {base: 0.3, min: 0, max: 1}}
effects:
  Tenacious:
    duration: infinite
    on_incoming:
      if: Control & !Control.KnockUp
      steps: {set: event.duration, to: event.duration * (1 - Tenacity)}
  Daze: {duration: 2, tags: Control.Stun}
  Mire: {duration: 10, tags: Control.Slow}
  Toss: {duration: 1, tags: Control.KnockUp}
  Shackles: {duration: infinite, tags: Control.Slow}

scenario:
  actors: {hero: {sets: Will}}
  script:
    - {apply: Tenacious}
    - {apply: Daze}
    - {apply: Mire}
    - {apply: Toss}
    - {apply: Shackles}
    - {expect: hero, remaining: {Daze: 1.4, Mire: 7, Toss: 1}}
    # What has no end gets none, and full tenacity leaves no time at all.
    - {advance: 100}
    - {expect: hero, stacks: {Shackles: 1}}
    - {set_base: {Tenacity: 1}}
    - {apply: Daze, refused: true}
