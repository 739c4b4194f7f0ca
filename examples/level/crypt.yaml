# A level with no C in it. Play it with `gaskit run examples/level/crypt.yaml`, and draw it with
# `gaskit graph examples/level/crypt.yaml Crypt | dot -Tsvg`.
stock: combat
tags: [Player, Enemy, State.Watching]

effects:
  Slash: {executions: stock.damage}
  Watching: {duration: infinite, grants_tags: State.Watching}

abilities:
  Strike:
    blocked_by: State.Watching
    steps: {apply: Slash}
  # Hits whatever stands in reach at the time.
  Whirlwind: {graph: Whirl}

volumes:
  Threshold: {centre: [10, 1, 0], size: [2, 4, 8]}
  Reach: {radius: 6}

timelines:
  Intro:
    length: 4
    groups: {Lens: , Gate: Portcullis}
    tracks:
      Fade: {kind: float, keys: {0: 1, 0.5: 0}}
      Dolly:
        kind: movement
        group: Lens
        interpolation: cubic
        keys:
          0: {value: [10, 3, 6], facing: [1, 0, 0]}
          3: {value: [18, 2, 3], facing: [1, 0, -1]}
      Cuts: {kind: camera, keys: {0: {value: Lens, field_of_view: 40}, 3.5: {blend: 0.5}}}
      Drop: {kind: movement, group: Gate, relative: true, keys: {1: [0, 0, 0], 1.5: [0, -4, 0]}}
      Beats: {kind: event, fires_on_seek: true, keys: {2: BossRises}}
  OpenDoor:
    groups: {Door: }
    tracks:
      Lift: {kind: movement, group: Door, relative: true, keys: {0: [0, 0, 0], 2: [0, 4, 0]}}

graphs:
  Crypt:
    nodes:
      loaded: {kind: level_loaded, then: ambience}
      ambience: {kind: sound_mode, mode: Cavern}
      arrival: {kind: player_spawned, then: arm}
      arm: {kind: grant, ability: Whirlwind}

      cross: {kind: touch, volume: Threshold, filter: Player, max: 1, then: [preload, hush, hold]}
      preload: {kind: stream_textures, materials: LichRobes, at: [20, 0, 0], radius: 8, seconds: 30}
      hush: {kind: sound_mode, mode: BossFight}
      hold: {kind: apply, effect: Watching, then: intro}
      intro:
        kind: timeline
        timeline: Intro
        skippable: true
        then: {BossRises: boss, completed: [release, first]}
      release: {kind: remove, effect: Watching}
      boss:
        {kind: spawn, what: Lich, name: Lich, at: [20, 0, 0], sets: Combat, tags: Enemy, then: watch}
      watch: {kind: attach, event: boss_dies}
      boss_dies: {kind: death, then: victory.boss}

      first: {kind: subgraph, graph: Wave, with: {size: 2}, then: {to: second, delay: 1}}
      second: {kind: subgraph, graph: Wave, with: {size: 3}, then: victory.waves}

      victory: {kind: wait_for_all, inputs: [boss, waves], then: [hush.stop, open]}
      open: {kind: timeline, timeline: OpenDoor, with: {Door: Exit}, then: finish}
      finish: end_game

  Wave:
    variables:
      size: {type: int, external: true}
    nodes:
      begin: {kind: entry, then: [announce, spawn]}
      announce: {kind: log, text: "{size} skeletons rise"}
      spawn:
        kind: spawn
        what: Skeleton
        count: $size
        near: Tomb
        sets: Combat
        tags: Enemy
        then: watch
      watch: {kind: attach, event: dies}
      dies: {kind: death, then: [kills, {to: sweep, delay: 0.5}]}
      sweep: {kind: destroy, actors: $originator}
      kills: {kind: counter, to: $size, then: {equal: cleared}}
      cleared: exit

  Whirl:
    nodes:
      near: {kind: touch, on: $owner, volume: Reach, filter: Enemy, then: hit}
      hit: {kind: apply, effect: Slash}
      go: {kind: start, then: {to: done, delay: 0.2}}
      done: exit

scenario:
  actors:
    Hero: {absent: true, sets: Combat, base: {Power: 100}, tags: Player, abilities: Strike}
    Lich: {absent: true}
    Start: {at: [0, 0, 0]}
    Tomb: {at: [13, 0, 2]}
    Portcullis: {at: [8, 4, 0]}
    Exit: {at: [30, 0, 0]}
  script:
    - start_level: Crypt
    - {spawn: Hero, point: Start}
    - {expect_level: , events: {loaded: true, game_ended: false}, sound_mode: Cavern}

    - {move: [10, 0, 0], actor: Hero}
    - {expect_level: , sound_mode: BossFight}
    - advance: 1.5
    - {expect: Portcullis, at: [8, 0, 0]}
    - {expect: Lich, exists: false}
    - advance: 1
    - {expect: Lich, at: [20, 0, 0]}
    - {activate: Strike, actor: Hero, target: Lich, refused: blocked_by_tags}

    - advance: 1.5
    - {activate: Whirlwind, actor: Hero}
    - advance: 1
    - {activate: Strike, actor: Hero, target: Lich}
    - advance: 5
    - {expect: Exit, at: [30, 0, 0]}
    - {expect_level: , events: {game_ended: false}}

    - {activate: Whirlwind, actor: Hero}
    - advance: 2
    - {expect: Exit, at: [30, 4, 0]}
    - {expect_level: , events: {game_ended: true}, sound_mode: default}
