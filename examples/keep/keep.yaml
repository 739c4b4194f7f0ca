# A whole level with no C in it: `gaskit run examples/keep/keep.yaml`. It is in metres, with y up.
# A passage leads along z to a yard, where a guard walks. Beyond a door, a boss waits in his hall.
include: [figure.yaml, guard.yaml, rifle.yaml, pistol.yaml]
tags: [Player, Cue.Roar]
teams: {Heroes: {}, Keep: {}}

clips:
  Roar: {gltf: ../models/guard.gltf}
  Lunge: {gltf: ../models/guard.gltf, root_joint: Root}
montages:
  Roar: {slot: Whole, blend_in: 0.2, blend_out: 0.2}
  Lunge: {slot: Whole, blend_in: 0.1, blend_out: 0.2, moves: true}
abilities:
  Lunge: {steps: {wait_montage: Lunge, to: target}}

paths:
  Round: {points: [[-5, 0, 13], [5, 0, 13]]}
  Crane: {points: [[1.5, 2.5, 18], [3, 1.5, 22], [1, 0.8, 23.5]]}
patrols:
  Round: {path: Round, order: ping_pong, speed: 1.2, wait: 1, paused_if: State.Alert}

volumes:
  Hall: {centre: [0, 2, 23], size: [16, 4, 14]}
  Threshold: {centre: [0, 1, 18.5], size: [16, 2, 1]}

templates:
  Guard: {body: 0.4, sets: [Combat, Sentry], grants_abilities: [Live, Watch, Draw, Reload, Rifle, Pistol]}
  Boss: {body: 0.8, sets: Combat, grants_abilities: [Live, Lunge]}

cameras:
  Shoulder:
    own_forward: [0, 0, -1]
    settings: {distance: 3.5, height: 1.5, direction: [0, -1, -6], offset: [0.8, 0, 0], field_of_view: 50,
               turns_with_target: true, smoothing: 10, arm_radius: 0.25}
    volumes: {volume: Hall, settings: {distance: 5}, numbers: {gloom: 1}, blend: 1}
    shakes:
      - {cue: Cue.Shot, own: true, intensity: 0.03, duration: 0.2}
      - {cue: Cue.Roar, intensity: 0.05, duration: 0.8}

timelines:
  Open:
    groups: {Door: $owner}
    tracks:
      Lift: {kind: movement, group: Door, relative: true, interpolation: cubic, keys: {0: [0, 0, 0], 2: [0, 2.6, 0]}}
  Intro:
    groups: {Lens: , Boss: Boss, Hero: }
    tracks:
      Cuts: {kind: camera, viewer: Hero, keys: {0: {value: Lens, blend: 0.5, field_of_view: 45}, 4: {blend: 1}}}
      Dolly: {kind: rail, group: Lens, path: Crane, interpolation: cubic, keys: {0: 0, 3: 1}}
      Aim: {kind: look_at, group: Lens, keys: {0: {value: Boss, offset: [0, 1.4, 0]}}}
      Letterbox: {kind: float, group: Lens, parameter: bars, keys: {0: 1}}
      Glare: {kind: look_at, group: Boss, head: true, keys: {0.5: {value: Lens, blend: 0.5}}}
      Acting: {kind: animation, group: Boss, keys: {1.5: Roar}}
      Beats: {kind: event, keys: {2.1: Shakes}}

graphs:
  Keep:
    nodes:
      loaded: {kind: level_loaded, then: [walls, guard, boss, door]}
      walls: {kind: subgraph, graph: Walls}

      arrival: {kind: player_spawned, then: [film, dress]}
      film: {kind: register_player, camera: Shoulder}
      dress: {kind: grant, ability: Live}

      guard: {kind: action.spawn, template: Guard, name: Guard, at: [-5, 0, 13], then: [enlist, arm, walk]}
      enlist: {kind: set_team, team: Keep}
      arm: {kind: action.activate, ability: Rifle, by: $instigator}
      walk: {kind: patrol, patrol: Round, actor: $instigator}

      door: {kind: spawn, what: Door, name: Door, at: [0, 0, 16], then: hang}
      hang: {kind: start_graph, graph: Door, on: $instigator}

      boss: {kind: action.spawn, template: Boss, name: Boss, at: "toward(point(0, 0, 27), point(0, 0, 0))", then: enlist}
      cross: {kind: touch, volume: Threshold, filter: Player, max: 1, then: intro}
      intro: {kind: timeline, timeline: Intro, with: {Hero: $instigator}, then: {Shakes: shake, completed: attack}}
      shake: {kind: cue, tag: Cue.Roar}
      attack: {kind: action.activate, ability: Lunge, by: Boss, target: $instigator}
      again: {kind: level_loaded, then: {reset: recall}}
      recall: {kind: teleport, actors: Boss, at: [0, 0, 27]}

  Door:                                      # It bars the way until it is open, and a reset shuts it.
    nodes:
      go: {kind: start, then: bar}
      bar: {kind: wall, from: [-1.5, 0, 16], to: [1.5, 0, 16], thickness: 0.2, height: 3.5}
      use: {kind: used, on: $owner, max: 1, then: lift}
      lift: {kind: timeline, timeline: Open, then: {completed: unbar, reversed: bar}}
      unbar: remove_walls
      again: {kind: level_loaded, then: {reset: lift.reverse}}

  Walls:
    nodes:
      build: {kind: entry, then: [back, left, right, west, east, west_front, east_front, far]}
      back: &wall {kind: wall, from: [-8, 0, -2], to: [8, 0, -2], thickness: 0.4, height: 3.5}
      left: {<<: *wall, from: [2.5, 0, -2], to: [2.5, 0, 3]}
      right: {<<: *wall, from: [-2.5, 0, -2], to: [-2.5, 0, 3]}
      west: {<<: *wall, from: [-8, 0, -2], to: [-8, 0, 30]}
      east: {<<: *wall, from: [8, 0, -2], to: [8, 0, 30]}
      west_front: {<<: *wall, from: [-8, 0, 16], to: [-1.7, 0, 16]}
      east_front: {<<: *wall, from: [1.7, 0, 16], to: [8, 0, 16]}
      far: {<<: *wall, from: [-8, 0, 30], to: [8, 0, 30]}

scenario:
  actors:
    Start: {at: [0, 0, 0], facing: [0, 0, 1]}
    Hero: {absent: true, sets: Combat, tags: Player, team: Heroes, radius: 0.4}
    Guard: {absent: true}
    Boss: {absent: true}
    Door: {absent: true}
  script:
    - start_level: Keep
    - {spawn: Hero, point: Start}
    # The back wall holds the camera in, at 1.8 behind the hero less the arm's radius.
    - {expect_view: Hero, at: [-0.359, 1.758, -1.55], blocked: true}
    - {propel: Hero, to: [0, 0, 4.5], speed: 3}
    - advance: 4

    # The guard walks at 1.2 m/s, though his clip was made for 1.5, and a planted foot stays put.
    - {expect: Guard, at: [-1.4, 0, 13]}
    - {expect_pose: Guard, state: Move, clip_set: Rifle, parameters: {Speed: 1.2}}
    - {expect_pose: Guard, joints: {FootL: [-1.466, 0.08, 12.9], HandL: Grip}, within: 0.003}
    - {expect_view: Hero, at: [-0.8, 2.075, 1.048], blocked: false, sees: Guard, misses: Boss, within: 0.01}  # Picture: The guard walks his round
    - advance: 0.25
    - {expect_pose: Guard, joints: {FootL: [-1.466, 0.08, 12.9], FootR: [-0.715, 0.08, 13.1]}, within: 0.003}
    - advance: 0.25
    - {expect_pose: Guard, joints: {FootR: [-0.715, 0.08, 13.1]}, within: 0.003}

    # Behind his back, the hero is in range but outside the cone.
    - advance: 1.5
    - {propel: Hero, to: [-1, 0, 8], speed: 3}
    - advance: 1.5
    - {expect: Guard, matches: "!State.Alert & distance(Guard, Hero) < SightRange"}

    # He turns at the end of his round, sees the hero, stops, and empties his rifle.
    - {face: [7, 0, 11.5], actor: Hero}
    - advance: 3.55
    - {expect: Guard, matches: "State.Alert & angle(Guard, Hero) < 1", variables: {Rifle.rounds: 1}}
    - {expect_pose: Guard, state: Idle, montage: Fire}
    - {expect_view: Hero, sees: Guard, shaking: true}  # Picture: He sees the hero, and fires
    - advance: 1
    - {expect: Hero, value: {Health: 88}}
    - {expect_pose: Guard, montage: Reload}
    - advance: 0.95
    - {expect: Guard, variables: {Rifle.rounds: 3}}

    # From close by he uses his pistol, and reloads that.
    - {face: [8, 0, 8], actor: Hero}
    - {propel: Hero, to: [2.7, 0, 11.3], speed: 5}
    - advance: 1
    - {expect: Guard, running: {Rifle: 0, Pistol: 1}}
    - {expect_pose: Guard, clip_set: Pistol, montage: Draw}
    - advance: 0.9
    - {expect_pose: Guard, montage: none, joints: {HandL: Grip}}
    - {expect_view: Hero, sees: Guard}  # Picture: Close by, he swaps to his pistol
    - advance: 0.6
    - {expect_pose: Guard, montage: Reload}
    - {expect: Guard, variables: {Pistol.rounds: 0}}
    - advance: 0.25                          # The pistol's clip is shorter, so it is loaded after 0.7 s.
    - {expect: Guard, variables: {Pistol.rounds: 2}}

    # The door bars the way until it has risen.
    - {face: [0, 0, 14], actor: Hero}
    - {propel: Hero, to: [0, 0, 14], speed: 4}
    - advance: 1
    - {face: Boss, actor: Hero}
    - {use: Door, actor: Hero}
    - {expect: Hero, matches: "!sees(Hero, Boss)"}
    - advance: 1.5
    - {expect_view: Hero, facing: [0, -1, 6]}  # Picture: The door opens
    - advance: 0.5
    - {expect: Door, at: [0, 2.6, 16]}
    - {expect_pose: Guard, clip_set: Rifle}   # The hero is far off again.
    - {expect_view: Hero, sees: Boss}

    # Over the threshold, the boss is introduced.
    - {propel: Hero, to: [0, 0, 21], speed: 4}
    - advance: 2
    - {expect_view: Hero, cut: true, field_of_view: 45, numbers: {bars: 1}, sees: Boss}  # Picture: The intro begins
    - advance: 1.5
    - {expect_pose: Boss, montage: Roar}
    - {expect_view: Hero, shaking: true, misses: Hero}
    - advance: 1
    - {expect_view: Hero, at: [1, 0.8, 23.5], facing: [-1, 0.6, 3.5]}
    - advance: 2
    - {expect_view: Hero, cut: false, at: [-0.8, 2.322, 16.068], numbers: {bars: 0, gloom: 1}}
    - {expect: Boss, at: [0, 0, 22.2]}       # His lunge of 2 m has stretched to reach the hero.

    # It plays only once, until a reset. That shuts the door too.
    - {propel: Hero, to: [0, 0, 17], speed: 4}
    - advance: 1.5
    - {expect_view: Hero, cut: false}
    - {teleport: [0, 0, 14], actor: Hero}
    - reset_level: Keep
    - advance: 2
    - {expect: Door, at: [0, 0, 16]}
    - {use: Door, actor: Hero}
    - advance: 2
    - {propel: Hero, to: [0, 0, 21], speed: 4}
    - advance: 3.5
    - {expect_pose: Boss, montage: Roar}
    - {expect_view: Hero, cut: true, sees: Boss}  # Picture: After a reset, the boss roars again
