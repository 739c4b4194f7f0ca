suites += {'spawning': ['flights', 'forced_moves', 'keeping', 'mistakes', 'templates']}
foreach flags : [[], ['--sync-test'], ['--via-save']]
  test(' '.join(['cast'] + flags), tool, args: ['run', files('cast.yaml'), '--quiet'] + flags, suite: 'spawning')
endforeach
