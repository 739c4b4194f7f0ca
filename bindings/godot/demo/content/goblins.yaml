templates:
  Goblin:
    body: 0.5
    attributes: {MaxHealth: 50, Health: 50, Speed: 3}
    grants_abilities: Bite
    until: death

abilities:
  Bite:
    cancelled_by: State.Stunned
    targets: enemies
    range: 1.4
    cooldown: 1.2
    steps: [commit, {wait: 0.3}, {if: distance < 1.8, then: {damage: 8}}]
