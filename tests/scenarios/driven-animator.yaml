# An animator that follows its actor's speed, tags and attributes, with no C.
tags: [State.Stunned]
attribute_sets:
  Stats: {Health: 100, MaxHealth: 100}

skeletons:
  Body: {joints: [Hips, {name: Foot, parent: Hips}, {name: Head, parent: Hips}]}
clips:
  Idle: {duration: 1}
  Daze: {duration: 1, tracks: {joint: Head, translation: {0: [0, -1, 0]}}}
  # The foot is down for the first half. Walk covers 2 in its second, and Run 3 in half of one.
  Walk: {tracks: {joint: Foot, translation: {0: [0, 0, 0.5], 0.5: [0, 0, -0.5], 1: [0, 0, 0.5]}}}
  Run: {tracks: {joint: Foot, translation: {0: [0, 0, 0.75], 0.25: [0, 0, -0.75], 0.5: [0, 0, 0.75]}}}
  Slump: {duration: 1, additive: local, tracks: {joint: Head, translation: {0: [0, 0, 1]}}}
  Wave: {duration: 1}
animators:
  Guard:
    parameters:
      - {name: Speed, value: speed}
      - {name: Hurt, value: 1 - Health / MaxHealth, half_life: 0.5}
      - Mood
    states: [Idle, Move, Daze]
    transitions:
      - {to: Daze, if: State.Stunned | Mood > 5}
      - {to: Move, if: Speed > 0.1 & !State.Stunned & Mood <= 5}
      - {to: Idle, if: Speed <= 0.1 & !State.Stunned & Mood <= 5}
    layers:
      - Idle
      - Daze
      - Slump
      - {name: Move, x: Speed, match_speed: Speed, samples: [{role: Walk, x: 2}, {role: Run, x: 6}]}
    overlays: [{layer: Slump, weight: Hurt}, {slot: Action}]
clip_sets:
  Tired: {bindings: {Run: Walk}}
montages:
  Wave: {}

paths:
  Wall: {points: [[0, 0, 0], [8, 0, 0]]}
patrols:
  Round: {path: Wall, speed: 4, order: once, paused_if: State.Stunned}
effects:
  Stun: {duration: 1, grants_tags: State.Stunned}
abilities:
  Guard: {steps: [{set_animator: Guard}, {wait_patrol: Round}]}

scenario:
  actors:
    guard: {sets: Stats, abilities: Guard, at: [0, 0, 0]}
  script:
    - {activate: Guard}
    # Half-way between the gaits the stride is 2.5, and the foot stays where it came down.
    - {expect_pose: guard, state: Move, parameters: {Speed: 4}, joints: {Foot: [0.625, 0, 0]}}
    - {advance: 0.1}
    - {expect_pose: guard, joints: {Foot: [0.625, 0, 0], Hips: [0.4, 0, 0], Head: Hips}}
    - {advance: 0.2}
    - {expect_pose: guard, joints: {Foot: [0.625, 0, 0]}}
    - {expect_pose: guard, space: model, joints: {Foot: [0, 0, -0.575]}}
    - {advance: 0.5}
    - {expect_pose: guard, joints: {Foot: [3.125, 0, 0]}}

    - {apply: Stun}
    - {expect_pose: guard, state: Daze, parameters: {Speed: 0}}
    - {advance: 1.1}
    - {expect_pose: guard, state: Move}
    - {advance: 2}
    - {expect_pose: guard, state: Idle, joints: {Hips: [8, 0, 0]}}

    # A damped formula.
    - {set_base: {Health: 20}}
    - {advance: 0.5}
    - {expect_pose: guard, parameters: {Hurt: 0.4}, joints: {Head: [8.4, 0, 0]}}
    - {advance: 6}
    - {expect_pose: guard, parameters: {Hurt: 0.8}, within: 0}

    # A forced move, and then the host's placements.
    - {propel: guard, toward: [8, 0, 9], speed: 3, distance: 3}
    - {expect_pose: guard, state: Move, parameters: {Speed: 3}}
    - {advance: 1.1}
    - {expect_pose: guard, state: Idle}
    - {move: [20, 0, 0]}
    - {expect_pose: guard, state: Idle}
    - {advance: 0.1}
    - {move: [20.5, 0, 0]}
    - {expect_pose: guard, state: Move, parameters: {Speed: 5}}
    - {advance: 0.3}
    - {expect_pose: guard, state: Idle, parameters: {Speed: 0}}

    # The actions.
    - {set_parameter: Mood, to: Health / 2}
    - {expect_pose: guard, state: Daze, parameters: {Mood: 10}, clip_set: none, montage: none}
    - {enter_state: Idle}
    - {expect_pose: guard, state: Daze}
    - {link_clip_set: Tired, fade: 0.2}
    - {start_montage: Wave, play_rate: 2}
    - {expect_pose: guard, clip_set: Tired, montage: Wave}
    - {advance: 0.6}
    - {link_clip_set: }
    - {expect_pose: guard, clip_set: none, montage: none}
