foreach flags : [[], ['--step=0.1'], ['--sync-test'], ['--via-save']]
  test(' '.join(['keep'] + flags), tool,
    args: ['run', files('keep.yaml'), '--quiet'] + flags, suite: 'examples')
endforeach
test('keep check', tool, args: ['check', files('keep.yaml')], suite: 'examples')

test('keep picture',
  executable('keep', 'canvas.c', 'draw.c', 'stage.c',
    c_args: example_args, dependencies: gaskit_content_dep),
  args: meson.current_build_dir() / 'keep.svg', suite: 'examples')
