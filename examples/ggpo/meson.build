ggpo = executable('ggpo', 'main.c', 'session.c', '../dedicated/game.c',
  c_args: example_args, dependencies: program_dep)
test('ggpo', ggpo, suite: 'examples')
test('ggpo --desync', find_program('bash'), suite: 'examples',
  args: ['-c', '$MESON_EXE_WRAPPER "$0" --desync 2>&1 | grep "^NO: .* hashes"', ggpo])
