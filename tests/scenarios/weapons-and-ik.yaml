# Two weapons, a reload that each times for itself, and hands, a gaze and feet, with no C.
skeletons:
  Figure:
    gltf: ../../examples/models/guard.gltf
    sockets: {name: Ahead, joint: Head, translation: [0, 0, 1]}
clips:
  Stand: {duration: 1}
  HoldRifle: {gltf: ../../examples/models/guard.gltf}
  HoldPistol: {gltf: ../../examples/models/guard.gltf}
  ReloadRifle: {gltf: ../../examples/models/guard.gltf}
  ReloadPistol: {gltf: ../../examples/models/guard.gltf, notifies: {name: Event.Click, time: 0.1}}
clip_sets:
  Rifle:
    bindings: {Hold: HoldRifle, Reload: ReloadRifle}
    sockets: {name: Grip, joint: HandR, translation: [0, 0, 0.15]}
  Pistol:
    bindings: {Hold: HoldPistol, Reload: ReloadPistol}
    sockets: {name: Grip, joint: HandR, translation: [0.1, -0.04, 0]}
animators:
  Sentry:
    clip_set: Rifle
    states: Stand
    layers: [Stand, Hold]
    overlays: [{layer: Hold, mask: {ArmL: 1, ArmR: 1}}, {slot: Action, mask: {Chest: 1}}]
    hands: {joint: HandL, socket: Grip}
    look: {joints: {Head: 1}}
    feet: {joints: [FootL, FootR], pelvis: Hips}
montages:
  # The rifle's clip takes 1.5 s, and the pistol's 1 s.
  Reload: {frees: hands, notifies: {name: Event.Loaded, time: 1.05}}
graphs:
  Watch:
    nodes:
      seen: {kind: start, then: turn}
      turn: {kind: look_at, place: thief, height: 1.57, fade: 0}

scenario:
  actors:
    sentry: {at: [0, 0, 0], facing: [0, 0, 1]}
    thief: {at: [3, 0, 4]}
  script:
    - {set_animator: Sentry, actor: sentry}
    - {expect_pose: sentry, clip_set: Rifle, joints: {HandL: Grip, Ahead: [0, 1.57, 1]}}
    - {link_clip_set: Pistol, fade: 0.4, actor: sentry}
    - {advance: 0.2}
    - {expect_pose: sentry, clip_set: Pistol, joints: {HandL: Grip}}

    # The play keeps the pistol's clip and times, though the rifle is linked meanwhile.
    - {start_montage: Reload, actor: sentry}
    - {advance: 0.65}
    - {link_clip_set: Rifle, actor: sentry}
    - {expect: sentry, events: {Event.Click: 1, Event.Loaded: 0}}
    - {advance: 0.1}
    - {expect: sentry, events: {Event.Loaded: 1}}
    - {advance: 0.3}
    - {expect_pose: sentry, montage: none}
    - {start_montage: Reload, actor: sentry}
    - {advance: 1}
    - {expect: sentry, events: {Event.Click: 1, Event.Loaded: 1}}
    - {advance: 0.4}
    - {expect: sentry, events: {Event.Loaded: 2}}
    - {expect_pose: sentry, montage: Reload}
    - {advance: 0.2}

    # The head follows an actor, then a point, and then the animation.
    - {look_at: thief, height: 1.57, fade: 1, actor: sentry}
    - {advance: 0.5}
    - {expect_pose: sentry, joints: {Ahead: [0.31623, 1.57, 0.94868]}}
    - {advance: 0.5}
    - {move: [-4, 0, 3], actor: thief}
    - {expect_pose: sentry, joints: {Ahead: [-0.8, 1.57, 0.6]}}
    - {look_at: [0, 4.57, 4], fade: 0, actor: sentry}
    - {expect_pose: sentry, joints: {Ahead: [0, 2.17, 0.8]}}
    - {look_away: 0.5, actor: sentry}
    - {advance: 0.5}
    - {expect_pose: sentry, joints: {Ahead: [0, 1.57, 1]}}
    - {start_graph: Watch, actor: sentry}
    - {move: [4, 0, 3], actor: thief}
    - {expect_pose: sentry, joints: {Ahead: [0.8, 1.57, 0.6]}}
    - {destroy: thief}
    - {expect_pose: sentry, joints: {Ahead: [0, 1.57, 1]}}

    # A low wall under the left foot.
    - {wall: [0.3, 0, -1], to: [0.3, 0, 1], thickness: 0.5, height: 0.2, actor: sentry}
    - {expect_pose: sentry, joints: {FootL: [0.1, 0.28, 0], FootR: [-0.1, 0.08, 0], Hips: [0, 0.98, 0]}}
