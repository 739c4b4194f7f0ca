runtime_sources += files(
  'vectors.c',
)
