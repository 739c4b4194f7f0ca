# An ogre plays the guard's clips. It has other names, a T-pose, bent knees, and legs half as long again.
skeletons:
  Guard: {gltf: guard.gltf}
  Ogre:
    joints:
      - ground
      - {name: pelvis, parent: ground, translation: [0, 1.28, 0]}
      - {name: Chest, parent: pelvis, translation: [0, 0.6, 0.2]}
      - {name: Head, parent: Chest, translation: [0, 0.3, 0.2]}
      - {name: ArmL, parent: Chest, translation: [0.5, 0.2, 0]}
      - {name: ForearmL, parent: ArmL, translation: [0.6, 0, 0]}
      - {name: HandL, parent: ForearmL, translation: [0.6, 0, 0]}
      - {name: ArmR, parent: Chest, translation: [-0.5, 0.2, 0]}
      - {name: ForearmR, parent: ArmR, translation: [-0.6, 0, 0]}
      - {name: HandR, parent: ForearmR, translation: [-0.6, 0, 0]}
      - {name: ThighL, parent: pelvis, translation: [0.3, 0, 0]}
      - {name: ShinL, parent: ThighL, translation: [0, -0.54, 0.405]}
      - {name: FootL, parent: ShinL, translation: [0, -0.54, -0.405]}
      - {name: ThighR, parent: pelvis, translation: [-0.3, 0, 0]}
      - {name: ShinR, parent: ThighR, translation: [0, -0.54, 0.405]}
      - {name: FootR, parent: ShinR, translation: [0, -0.54, -0.405]}
    borrows: {skeleton: Guard, joints: {ground: Root, pelvis: Hips}}
clips:
  Walk: {gltf: guard.gltf}
  Lunge: {gltf: guard.gltf, root_joint: Root}
animators:
  Ogre: {skeleton: Ogre, states: [Walk], layers: [Walk], overlays: {slot: Body}}
montages:
  Lunge: {moves: true}
abilities:
  Live: {trigger: granted, steps: {set_animator: Ogre}}
  Leap: {steps: {wait_montage: Lunge}}

scenario:
  actors:
    ogre: {abilities: [Live, Leap], at: [0, 0, 0], facing: [0, 0, 1]}
  script:
    # The guard's planted foot goes from 0.4375 to -0.3125 in half a second. The ogre's goes 1.5 times as far.
    - {expect_pose: ogre, joints: {FootL: [0.3, 0.2, 0.65625]}, within: 0.001}
    - {advance: 0.5}
    - {expect_pose: ogre, joints: {FootL: [0.3, 0.2, -0.46875]}, within: 0.001}
    # So does its leap.
    - {activate: Leap, actor: ogre}
    - {advance: 1}
    - {expect: ogre, at: [0, 0, 3]}
