# All that makes a rifle, which is for an enemy who is far.
include: guard.yaml

clips:
  HoldRifle: {gltf: ../models/guard.gltf}

clip_sets:
  Rifle:
    bindings: {Hold: HoldRifle}

abilities:
  Rifle:
    extends: Weapon
    target_requires: distance(source, target) >= 4
    numbers: {damage: 8, magazine: 3, interval: 0.5}
    steps: [{link_clip_set: Rifle, fade: 0.2}, {activate: Draw}, stay]
