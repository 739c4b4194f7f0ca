content_sources += files(
  'paths.c',
)
