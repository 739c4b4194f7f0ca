fuzzing = get_option('fuzz')
foreach name, suite : {'client': 'net', 'csv': 'content', 'formula': 'content', 'gltf': 'content', 'ini': 'content',
                       'query': 'content', 'request': 'inspect', 'results': 'content', 'save': 'save',
                       'server': 'net', 'yaml': 'content'}
  target = executable('fuzz-' + name, name + '.c', fuzzing ? [] : 'inputs.c',
    c_args: lenient_args, link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    link_with: suite in ['content', 'inspect'] ? [] : game,
    dependencies: [gaskit_content_dep, name == 'request' ? dependency('jansson') : []])
  if not fuzzing
    test('fuzz-' + name, target, args: meson.current_source_dir() / 'inputs' / name,
      suite: suite, timeout: 300)
  endif
endforeach
