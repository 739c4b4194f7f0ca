test('patrols-and-cameras',
  executable('patrols-and-cameras', 'test_cameras.c', 'test_drivers.c', 'test_patrol_saves.c',
    'test_patrols.c', 'test_pause_formulas.c', 'test_players_views.c', 'test_viewers.c',
    files('../../support/check.c', '../../support/stage.c'),
    c_args: lenient_args + ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
    dependencies: [gaskit_content_dep, cmocka]),
  suite: 'motion', timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
