example_args = ['-DEXAMPLES_FOLDER="@0@"'.format(meson.current_source_dir())]

duel = executable('duel', 'duel/duel.c',
  c_args: strict_args + example_args, dependencies: program_dep)
test('duel', duel, suite: 'examples')
