# The fight and the scripted room. release_1.yaml includes it.
tags: [Player, Monster, Item, State.Shut]

effects:
  Hit: {executions: weapon_damage}
  Shut: {duration: infinite, grants_tags: State.Shut}

abilities:
  Strike: {cooldown: 0.5, steps: [{wait: 0.2}, {apply: Hit}]}
  Scorch: {cooldown: 4, steps: [{apply: Burning}]}
  Hunt: {trigger: granted, graph: Hunt}

volumes:
  Hall: {centre: [10, 0, 0], size: [8, 4, 8]}

graphs:
  Hunt:
    nodes:
      wake: {kind: start, then: rest}
      rest: {kind: delay, seconds: 1, then: claw}
      claw: {kind: apply, effect: Hit, to: Hero, then: rest}

  Wave:
    variables:
      size: {type: int, external: true}
    nodes:
      begin: {kind: entry, then: [announce, summon]}
      announce: {kind: log, text: '{size} skeletons rise.'}
      summon:
        kind: spawn
        what: Skeleton
        count: $size
        at: [12, 0, 0]
        radius: 1
        sets: Fighter
        tags: Monster
        effects: Undead
        abilities: Hunt
        then: {spawned: watch}
      watch: {kind: attach, event: dies}
      dies: {kind: death, then: [crumble, tally]}
      crumble: {kind: destroy, actors: $originator}
      tally: {kind: counter, to: $size, then: {equal: cleared}}
      cleared: exit

  Room:
    nodes:
      begin: {kind: start, then: rack}
      rack: {kind: subgraph, graph: Rack}
      enter: {kind: touch, volume: Hall, filter: Player, max: 1, then: shut}
      shut: {kind: apply, effect: Shut, to: Door, then: [slam, first]}
      slam: {kind: log, text: The door slams shut.}
      first: {kind: subgraph, graph: Wave, with: {size: 2}, then: {to: second, delay: 1}}
      second: {kind: subgraph, graph: Wave, with: {size: 3}, then: open}
      open: {kind: remove, effect: Shut, from: Door, then: [creak, reward]}
      creak: {kind: log, text: The door opens.}
      reward: {kind: subgraph, graph: Chest}
