# Debian's packages of the validator are for the system's Python.
validating_python = find_program('/usr/bin/python3', 'python3')
schema_game = executable('schema-game', 'game.c',
  c_args: lenient_args, dependencies: [gaskit_dep, gaskit_content_dep])
test('schema', validating_python, args: [files('test_schema.py'), tool, schema_game],
  suite: 'schema', timeout: 300, protocol: 'tap')
