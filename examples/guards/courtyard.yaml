# A courtyard, with Z up.
tags: [Idle, Stunned, Dead, Boss, Cue.Stomp]

paths:
  Wall:
    points: [[-14, -8, 0], [0, -6, 0], [14, -9, 0], [13, 7, 0], [-3, 10, 0], [-15, 5, 0]]
    closed: true
    up: [0, 0, 1]

patrols:
  Round: {path: Wall, speed: 5, paused_if: Stunned}
  Towers: {path: Wall, order: ping_pong, point_to_point: true, speed: 6, wait: 1}
  Stroll: {speed: 4, wander_radius: 11, up: [0, 0, 1]}

abilities:
  Duty: {native: stock.Patrol, uses: Round, tags: Idle}
  Chase: {cancels: Idle, steps: {wait: 1}}

effects:
  Stun: {duration: 1, grants_tags: Stunned}

volumes:
  Gate: {centre: [14, -8, 0], radius: 3}

cameras:
  Arena:
    own_forward: [0, 0, -1]
    settings: {mode: group, padding: 0.5, smoothing: 5, never_lags: true, fade: 1}
    targets: Boss
    dead_if: Dead
    volumes:
      - {volume: Gate, settings: {mode: follow, distance: 8}, blend: 1}
    shakes:
      - {cue: Cue.Stomp, intensity: 0.3, duration: 0.4, reach: 30}
