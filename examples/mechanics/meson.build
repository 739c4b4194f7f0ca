foreach name : [
  'carry-over-refresh',
  'charges',
  'dispel-and-steal',
  'echo',
  'hasted-poison',
  'talents',
]
  foreach flags : [[], ['--step=0.1'], ['--sync-test'], ['--via-save']]
    test(' '.join(['mechanic', name] + flags), tool,
      args: ['run', files(name + '.yaml'), '--quiet'] + flags, suite: 'examples')
  endforeach
endforeach
