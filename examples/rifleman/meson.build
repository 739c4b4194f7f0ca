test('rifleman',
  executable('rifleman',
    'arms.c', 'body.c', 'define.c', 'import.c', 'rifleman.c', 'soldier.c', 'strip.c',
    c_args: example_args, dependencies: gaskit_content_dep),
  args: meson.current_build_dir(), suite: 'examples')
