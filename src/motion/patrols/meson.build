runtime_sources += files(
  'module.c',
)
