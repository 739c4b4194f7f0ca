test('guards',
  executable('guards', 'guards.c', 'picture.c',
    c_args: example_args, dependencies: gaskit_content_dep),
  args: meson.current_build_dir(), suite: 'examples')
