# Has no public symbol, so that the command and a library can each hold a copy.
serve = static_library('gaskit-serve', 'games.c', 'serve.c',
  include_directories: private_includes,
  c_args: library_args,
  dependencies: civetweb,
  gnu_symbol_visibility: 'hidden')
serve_objects = serve.extract_all_objects(recursive: false)
