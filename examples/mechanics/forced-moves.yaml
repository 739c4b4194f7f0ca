# Dash, knock-back and hook: movement over time, through the host's collision. Meeting a wall stuns, and the newest move wins.
stock: combat
tags: [Displaced, State.Stunned]
effects:
  Stun: {duration: 1, grants_tags: State.Stunned}
  Flung: {duration: infinite, tags: Displaced, triggers: {kind: wall, steps: {apply: Stun}}}
  Anchored: {duration: infinite, immune_to: Displaced}
templates:
  Barb:
    touch: {radius: 0.25, whom: enemies, max: 1}
    triggers: {kind: touch, steps: {propel: event.target, to: source, speed: 10, with: Flung}}
abilities:
  Dash: {steps: {propel: self, distance: 6, time: 0.3}}
  Shove: {steps: {propel: target, away_from: self, distance: 4, time: 0.5, with: Flung}}
  Hook: {steps: {spawn: Barb, toward: target, speed: 20, distance: 12}}

scenario:
  actors:
    hero: {team: blue, abilities: [Dash, Shove, Hook], at: [0, 0, 0], facing: [1, 0, 0], radius: 0.5}
    orc: {team: red, abilities: Dash, at: [7, 0, 0], facing: [0, 0, 1], radius: 0.5}
  script:
    - {activate: Dash, actor: hero}
    - {advance: 0.15}
    - {expect: hero, at: [3, 0, 0]}
    - {advance: 0.15}
    - {expect: hero, at: [6, 0, 0]}
    - {activate: Shove, actor: hero, target: orc}
    - {advance: 0.5}
    - {expect: orc, at: [11, 0, 0], tag_count: {State.Stunned: 0}, stacks: {Flung: 0}}
    # Its body meets the wall after 2 m, which takes 0.25 s.
    - {wall: [13.5, 0, -20], to: [13.5, 0, 20]}
    - {activate: Shove, actor: hero, target: orc}
    - {advance: 0.5}
    - {expect: orc, at: [13, 0, 0], matches: "abs(remaining(Stun) - 0.75) < 0.001"}
    # The barb flies for 0.3125 s. The orc then comes 6 m, until the two bodies meet.
    - {activate: Hook, actor: hero, target: orc}
    - {advance: 0.5}
    - {expect: orc, at: [11.125, 0, 0]}
    - {advance: 0.5}
    - {expect: orc, at: [7, 0, 0], tag_count: {State.Stunned: 0}}
    # A dash takes over from a shove that is half done.
    - {activate: Shove, actor: hero, target: orc}
    - {advance: 0.25}
    - {activate: Dash, actor: orc}
    - {expect: orc, stacks: {Flung: 0}}
    - {advance: 1}
    - {expect: orc, at: [9, 0, 6]}
    # One who stands on the shover goes the way that the shover faces, unless it is immune.
    - {move: [6, 0, 0], actor: orc}
    - {activate: Shove, actor: hero, target: orc}
    - {advance: 0.5}
    - {apply: Anchored, actor: orc}
    - {activate: Shove, actor: hero, target: orc}
    - {advance: 0.5}
    - {expect: orc, at: [10, 0, 0]}
