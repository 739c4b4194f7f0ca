content_sources += files(
  'graphs.c',
)
