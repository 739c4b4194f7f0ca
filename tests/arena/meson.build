test('play',
  executable('arena-play', 'playing.c', 'test_fight.c', 'test_input.c', 'test_moves.c', 'test_reloads.c',
    'test_screen.c', 'test_time.c', files('../support/check.c'),
    c_args: test_args + ['-DSCRATCH_FOLDER="@0@"'.format(meson.current_build_dir())],
    dependencies: [arena_dep, cmocka],
    override_options: ['optimization=0']),
  suite: 'arena', timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})

if bash.found()
  test('command', bash, args: [files('test_command.sh'), arena],
    suite: 'arena', timeout: 300, protocol: 'tap')
endif
