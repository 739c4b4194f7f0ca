if host_machine.system() == 'linux' and get_option('b_sanitize') == 'none'
  archive = static_library('gaskit-archive', objects: libgaskit.extract_all_objects(recursive: true))
  test('linking', find_program('test_linking.sh'), args: [archive, cc.cmd_array()],
    suite: 'packaging', timeout: 300, protocol: 'tap')
endif

# The scripts build these by themselves. clang-tidy reads only the files that have a target.
executable('small-game', 'small_game.c', dependencies: program_dep, build_by_default: false)
executable('routine', 'routine.c', c_args: lenient_args, dependencies: program_dep, build_by_default: false)
