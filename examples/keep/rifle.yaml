# All that makes a rifle, which is for an enemy who is far.
include: guard.yaml

clips:
  HoldRifle: {gltf: ../models/guard.gltf}
  DrawRifle: {gltf: ../models/guard.gltf}
  FireRifle: {gltf: ../models/guard.gltf}
  ReloadRifle: {gltf: ../models/guard.gltf}

clip_sets:
  Rifle:
    bindings: {Hold: HoldRifle, Draw: DrawRifle, Fire: FireRifle, Reload: ReloadRifle}
    sockets:
      - {name: Grip, joint: HandR, translation: [0, 0, 0.22]}
      - {name: Muzzle, joint: HandR, translation: [0, 0.04, 0.6]}

abilities:
  Rifle:
    extends: Weapon
    target_requires: distance(source, target) >= 4
    numbers: {damage: 4, magazine: 3, interval: 0.5}
    steps: [{link_clip_set: Rifle, fade: 0.2}, {activate: Draw}, stay]
