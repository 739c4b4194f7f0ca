ggpo = executable('ggpo', 'main.c', 'session.c', '../dedicated/game.c',
  c_args: example_args, dependencies: program_dep)
test('ggpo', ggpo, suite: 'examples')
test('ggpo --desync', ggpo, args: '--desync', should_fail: true, suite: 'examples')
