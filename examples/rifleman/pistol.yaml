# All that it takes to add a weapon: its clips, its grips, and an ability that links it over 0.3 s.
# Lengths are in arms, and the weapon is held from between the shoulders, so any body fits.
clips:
  HoldPistol: {tracks: {joint: Weapon, translation: {0: [-0.03, 0, 0.82]}}}
  KickPistol:
    additive: local
    tracks:
      - {joint: Weapon, translation: {0: [0, 0, 0], 0.06: [0, 0.08, -0.1], 0.3: [0, 0, 0]}}
      - {joint: Weapon, rotation: {0: [0, 0, 0, 1], 0.06: {axis: [1, 0, 0], degrees: -25}, 0.3: [0, 0, 0, 1]}}

clip_sets:
  Pistol:
    bindings: {Hold: HoldPistol, Kick: KickPistol}
    sockets:
      - {name: Trigger, joint: Weapon}
      - {name: Grip, joint: Weapon, translation: [0.05, -0.06, -0.04]}
      - {name: Butt, joint: Weapon, translation: [0, 0.07, -0.02]}
      - {name: Muzzle, joint: Weapon, translation: [0, 0.07, 0.28]}

abilities:
  DrawPistol: {steps: {link_clip_set: Pistol, fade: 0.3}}
