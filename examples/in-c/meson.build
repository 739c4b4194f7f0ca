twins = ['cast-bar', 'chain-lightning', 'contagion', 'multishot', 'timed-shields']
twin_sources = ['plugin.c']
foreach name : twins
  twin_sources += name + '.c'
endforeach
in_c = shared_module('in-c', twin_sources, name_prefix: '', c_args: example_args,
  gnu_symbol_visibility: 'hidden', dependencies: gaskit_dep)

foreach name : twins
  foreach flags : [[], ['--step=0.1'], ['--sync-test'], ['--via-save'], ['--via-network']]
    test(' '.join([name, 'in C'] + flags), tool,
      args: ['run', files(name + '.yaml'), '--quiet', '--plugin', in_c] + flags, suite: 'examples')
  endforeach
endforeach
