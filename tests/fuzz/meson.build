fuzzing = get_option('fuzz')
foreach name : ['csv', 'gltf', 'ini', 'query', 'save', 'yaml']
  target = executable('fuzz-' + name, name + '.c', fuzzing ? [] : 'inputs.c',
    c_args: lenient_args, link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    link_with: name == 'save' ? game : [], dependencies: gaskit_content_dep)
  if not fuzzing
    test('fuzz-' + name, target, args: meson.current_source_dir() / 'inputs' / name,
      suite: name == 'save' ? 'save' : 'content', timeout: 300)
  endif
endforeach
