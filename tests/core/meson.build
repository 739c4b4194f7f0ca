test('json_writer',
  executable('core-json_writer', 'test_json_writer.c',
    include_directories: private_includes, c_args: test_args, link_with: utility,
    dependencies: [cmocka, libm]),
  suite: 'core', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
