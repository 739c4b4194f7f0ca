# The body that everyone here has, and how it moves. Its feet keep pace with whatever moves it.
skeletons:
  Body: {gltf: ../models/guard.gltf}

clips:
  Idle: {gltf: ../models/guard.gltf}
  Walk: {gltf: ../models/guard.gltf, markers: [{name: Left, time: 0}, {name: Right, time: 0.5}]}
  Run: {gltf: ../models/guard.gltf, markers: [{name: Left, time: 0}, {name: Right, time: 0.3}]}

animators:
  Figure:
    parameters:
      - {name: Speed, value: speed, half_life: 0.05}
      - {name: Armed, value: "if(State.Armed, 1, 0)", half_life: 0.05}
    states: [Idle, Move]
    transitions:
      - {to: Move, if: Speed > 0.1, fade: 0.2}
      - {to: Idle, if: Speed <= 0.1, fade: 0.2, inertial: true}
    layers:
      - Idle
      - {name: Move, x: Speed, match_speed: Speed, samples: [{role: Walk, x: 1.5}, {role: Run, x: 4}]}
      - Hold
    overlays:
      - {layer: Hold, weight: Armed, mask: {Chest: 1}}
      - {slot: Arms, mask: {Chest: 1}}
      - {slot: Whole}
    clip_set: Unarmed
    hands: {joint: HandL, socket: Grip}
    look: {joints: {Chest: 0.3, Head: 1}}

clip_sets:
  Unarmed: {bindings: {Hold: Idle}}

tags: State.Armed
abilities:
  Live: {trigger: granted, steps: {set_animator: Figure}}
