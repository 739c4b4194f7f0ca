cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

suites = {
  'tags': ['container', 'ini', 'query', 'table'],
}

test_args = cc.get_supported_arguments('-Wno-missing-field-initializers') + [
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())]
test_deps = [gaskit_dep, cmocka]
support = static_library('support', files('support/check.c'),
  c_args: test_args, dependencies: test_deps)

foreach suite, names : suites
  foreach name : names
    program = executable('@0@-@1@'.format(suite, name), suite / 'test_@0@.c'.format(name),
      c_args: test_args, link_with: support, dependencies: test_deps)
    test(name, program, suite: suite, timeout: 120, protocol: 'tap',
      env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
  endforeach
endforeach
