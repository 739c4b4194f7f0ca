# The skeleton and the body's clips are defined in C. With a model of your own, they could be:
#
#   skeletons: {Body: {gltf: soldier.glb}}
#   clips: {Idle: {gltf: soldier.glb}, Walk: {gltf: soldier.glb}, ...}

include: [rifle.yaml, pistol.yaml]

# Its states and layers name no weapon.
animators:
  Soldier:
    clip_set: Rifle
    parameters:
      - {name: Speed, half_life: 0.07}
      - {name: Pitch, half_life: 0.07}
      - {name: Yaw, half_life: 0.07}
    states: [Idle, Move]
    transitions:
      - {to: Move, if: Speed > 0.1, fade: 0.2}
      - {to: Idle, if: Speed <= 0.1, fade: 0.3}
    overlays:
      - {layer: Hold, mask: {Weapon: 1}}
      - {layer: Aim}
      - {slot: Action}
    layers:
      - Idle
      - {name: Move, x: Speed, samples: [{role: Walk, x: 1.5}, {role: Jog, x: 4}]}
      - Hold
      - name: Aim
        x: Yaw
        y: Pitch
        samples:
          - {role: AimAhead}
          - {role: AimUp, y: 45}
          - {role: AimDown, y: -45}
          - {role: AimLeft, x: 60}
          - {role: AimRight, x: -60}
    hands:
      - {joint: RightHand, socket: Trigger, pole: [-0.6, -1, -0.2], keep_rotation: true}
      - {joint: LeftHand, socket: Grip, pole: [0.4, -1, -0.2], keep_rotation: true}

montages:
  Recoil: {clip: Kick, blend_out: 0.05}
  Lunge: {notifies: {name: Event.Strike, time: 0.25}, blend_in: 0.2, blend_out: 0.3}

hitbox_sets:
  Standing:
    hitboxes:
      - {joint: Head, radius: 0.12}
      - {joint: Chest, shape: capsule, centre: [0, -0.3, 0], end: [0, 0.1, 0], radius: 0.18}

attribute_sets:
  Stats: {Health: 100}

effects:
  Bruise: {modifiers: {attribute: Health, add: -15}}
  Wound: {modifiers: {attribute: Health, add: -20}}
  Headshot: {modifiers: {attribute: Health, add: -60}}

abilities:
  # At the notify it bruises whoever is near. The numbers are the rate and the reach.
  Bash: {native: stock.Montage, uses: [Lunge, Event.Strike, Bruise], numbers: [1, 1.5]}
  # The numbers are the lag, and the height of the muzzle.
  Fire: {native: Shoot, uses: [Recoil, Wound, Headshot], numbers: [0.1, 1.5]}
