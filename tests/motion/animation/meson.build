animation_tests = files('../../support/check.c', '../../support/stage.c')
foreach name, sources : {
  'animation-in-play': ['test_machines.c', 'test_montages.c', 'test_node.c', 'test_root_moves.c', 'test_shots.c', 'test_tracks.c'],
  'animation-state': ['test_definitions.c', 'test_histories.c', 'test_state.c'],
  'animation-driven': ['test_drive.c', 'test_weapons.c'],
}
  test(name,
    executable(name, sources, 'rig.c', animation_tests,
      c_args: lenient_args + ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
      dependencies: [gaskit_content_dep, cmocka]),
    suite: 'motion', timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
endforeach
