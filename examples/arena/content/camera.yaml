volumes:
  Hall: {centre: [51, 5, 0], size: [24, 14, 8]}

cameras:
  Side:
    own_forward: [0, 0, -1]
    targets: Kind.Hero | Kind.Mage | State.Alert
    dead_if: State.Dead
    settings:
      mode: group
      direction: [0, -0.14, -1]
      field_of_view: 32
      padding: 1.6
      fade: 1
      smoothing: 4
      zoom_smoothing: 2
      min_distance: 16.5
      max_distance: 24
      bounds: {low: [6.5, 2.1, 0], high: [54, 3, 0]}
    volumes: # The hall is seen from further back, and from lower down.
      - {volume: Hall, settings: {min_distance: 19, direction: [0, -0.11, -1]}, blend: 1.5}
    shakes:
      - {cue: Cue.Hit, intensity: 0.1, duration: 0.2, own: true}
      - {cue: Cue.Hit.Heavy, intensity: 0.16, duration: 0.25, reach: 20}
      - {cue: Cue.Hit.Fire, intensity: 0.2, duration: 0.35, reach: 30}
      - {cue: Cue.Stomp, intensity: 0.35, angle: 0.4, duration: 0.6, falloff: quadratic}
