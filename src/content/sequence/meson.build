content_sources += files(
  'graphs.c',
  'options.c',
  'timelines.c',
)
