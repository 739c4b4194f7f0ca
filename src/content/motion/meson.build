content_sources += files(
  'cameras.c',
  'paths.c',
)
