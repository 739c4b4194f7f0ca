# All that makes a pistol, which is for an enemy who is near.
include: guard.yaml

clips:
  HoldPistol: {gltf: ../models/guard.gltf}

clip_sets:
  Pistol:
    bindings: {Hold: HoldPistol}

abilities:
  Pistol:
    extends: Weapon
    target_requires: distance(source, target) < 4
    numbers: {damage: 5, magazine: 2, interval: 0.5}
    steps: [{link_clip_set: Pistol, fade: 0.2}, {activate: Draw}, stay]
