foreach name : ['control', 'safety', 'views']
  program = executable('inspect-' + name, 'test_@0@.c'.format(name), 'asking.c',
    c_args: test_args, link_with: support, dependencies: [test_deps, dependency('jansson')],
    override_options: ['optimization=0'])
  test(name, program, suite: 'inspect', timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
endforeach

if has_civetweb and not is_windows
  # The editor's tests attach to it.
  executable('crowd', 'crowd.c', c_args: lenient_args + posix_args,
    dependencies: [gaskit_content_dep, gaskit_debugger_dep])

  program = executable('inspect-debugger', 'test_debugger.c',
    c_args: test_args + posix_args, link_with: support,
    dependencies: [test_deps, gaskit_debugger_dep, civetweb, dependency('jansson')],
    override_options: ['optimization=0'])
  test('debugger', program, suite: 'inspect', timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
endif
