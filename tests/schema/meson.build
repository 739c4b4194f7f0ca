# Debian's packages of the validator are for the system's Python.
validating_python = find_program('/usr/bin/python3', 'python3')
schema_game = executable('schema-game', 'game.c',
  c_args: lenient_args, dependencies: [gaskit_dep, gaskit_content_dep])
# It starts the loader so many times that under Wine it would take minutes.
if not under_wine
  test('schema', validating_python, args: [files('test_schema.py'), tool, schema_game],
    suite: 'schema', timeout: 300, protocol: 'tap')
endif

test('rows',
  executable('schema-rows', 'test_rows.c',
    include_directories: private_includes, c_args: test_args, link_with: [keys, utility],
    dependencies: [gaskit_dep, cmocka]),
  suite: 'schema', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})

test('tables', python, args: [files('../../scripts/keys'), '--check', tool_for_scripts], suite: 'schema')
