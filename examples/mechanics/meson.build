foreach name : [
  'all-on-one-fighter',
  'carry-over-refresh',
  'charges',
  'channel',
  'cheat-death',
  'diminishing-returns',
  'dispel-and-steal',
  'echo',
  'elements',
  'execute',
  'guardian',
  'hasted-poison',
  'overheal',
  'own-damage-rules',
  'scaling-hit',
  'stagger',
  'talents',
  'taunt-charm-stealth',
  'tenacity',
  'third-hit',
  'thorns',
  'timed-shields',
]
  foreach flags : [[], ['--step=0.1'], ['--sync-test'], ['--via-save']]
    test(' '.join(['mechanic', name] + flags), tool,
      args: ['run', files(name + '.yaml'), '--quiet'] + flags, suite: 'examples')
  endforeach
endforeach
