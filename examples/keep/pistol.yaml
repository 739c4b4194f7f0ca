# All that makes a pistol, which is for an enemy who is near.
include: guard.yaml

clips:
  HoldPistol: {gltf: ../models/guard.gltf}
  DrawPistol: {gltf: ../models/guard.gltf}
  FirePistol: {gltf: ../models/guard.gltf}
  ReloadPistol: {gltf: ../models/guard.gltf}

clip_sets:
  Pistol:
    bindings: {Hold: HoldPistol, Draw: DrawPistol, Fire: FirePistol, Reload: ReloadPistol}
    sockets:
      - {name: Grip, joint: HandR, translation: [0.05, -0.04, 0]}
      - {name: Muzzle, joint: HandR, translation: [0, 0.04, 0.2]}

abilities:
  Pistol:
    extends: Weapon
    target_requires: distance(source, target) < 4
    numbers: {damage: 3, magazine: 2, interval: 0.5}
    steps: [{link_clip_set: Pistol, fade: 0.2}, {activate: Draw}, stay]
