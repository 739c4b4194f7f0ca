clips:
  HoldRifle: {tracks: {joint: Weapon, translation: {0: [-0.12, -0.14, 0.38]}}}
  KickRifle:
    additive: local
    tracks: {joint: Weapon, translation: {0: [0, 0, 0], 0.04: [0, 0, -0.06], 0.2: [0, 0, 0]}}

clip_sets:
  Rifle:
    bindings: {Hold: HoldRifle, Kick: KickRifle}
    sockets:
      - {name: Trigger, joint: Weapon}
      - {name: Grip, joint: Weapon, translation: [0.04, 0.02, 0.37]}
      - {name: Butt, joint: Weapon, translation: [-0.03, 0.06, -0.38]}
      - {name: Muzzle, joint: Weapon, translation: [0.08, 0.06, 0.92]}
