# Root motion moves an actor: a leap of 2 m, as it was made, warped to a target, and in reverse.
stock: combat
tags: [Dodging, State.Stunned]
skeletons:
  Guard: {gltf: guard.gltf}
clips:
  Idle: {gltf: guard.gltf}
  Lunge: {gltf: guard.gltf, root_joint: Root, notifies: {name: Event.Strike, time: 0.5}}
animators:
  Guard: {states: [Idle], layers: [Idle], overlays: {slot: Body}}
montages:
  Lunge: {moves: true, warp_until: Event.Strike, blend_in: 0.1, blend_out: 0.2}
  Retreat: {clip: Lunge, moves: true, reverse: true, blend_in: 0.1, blend_out: 0.2}
effects:
  Stun: {duration: 1, grants_tags: State.Stunned}
  Rolling: {duration: infinite, grants_tags: Dodging, triggers: {kind: wall, steps: {apply: Stun}}}
abilities:
  Live: {trigger: granted, steps: {set_animator: Guard}}
  Leap: {steps: {wait_montage: Lunge}}
  Pounce: {steps: {wait_montage: Lunge, to: target, gap: 0.25}}
  Dodge:
    steps:
      - start_montage: Retreat
      - {propel: self, path: root_motion, away_from: target, distance: 3, with: Rolling}
  Shove: {steps: {propel: target, away_from: self, distance: 1, time: 0.25}}

scenario:
  actors:
    hero: {team: blue, abilities: [Live, Leap, Pounce, Dodge], at: [0, 0, 0], facing: [1, 0, 0], radius: 0.5}
    orc: {team: red, abilities: Shove, at: [2, 0, 6], radius: 0.5}
  script:
    - {activate: Leap, actor: hero}
    - {advance: 1}
    - {expect: hero, at: [2, 0, 0]}
    # He turns to the orc, and has arrived by the strike.
    - {activate: Pounce, actor: hero, target: orc}
    - {advance: 0.5}
    - {expect: hero, at: [2, 0, 4.75]}
    - {advance: 0.5}
    # He leaps backward, still facing it.
    - {activate: Dodge, actor: hero, target: orc}
    - {expect: hero, tag_count: {Dodging: 1}}
    - {advance: 1}
    - {expect: hero, at: [2, 0, 1.75], tag_count: {Dodging: 0}}
    - {wall: [-9, 0, 0], to: [9, 0, 0]}
    - {activate: Dodge, actor: hero, target: orc}
    - {advance: 1}
    - {expect: hero, at: [2, 0, 0.5], tag_count: {State.Stunned: 1}}
    # A shove takes over before he has left the ground.
    - {move: [2, 0, 3], actor: hero}
    - {activate: Leap, actor: hero}
    - {advance: 0.1}
    - {activate: Shove, actor: orc, target: hero}
    - {advance: 1}
    - {expect: hero, at: [2, 0, 2]}
