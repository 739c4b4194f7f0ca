runtime_sources += files(
  'check.c',
  'code.c',
  'explain.c',
  'operators.c',
  'parse.c',
  'tokens.c',
)
