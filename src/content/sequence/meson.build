content_sources += files(
  'graphs.c',
  'lines.c',
  'options.c',
  'timelines.c',
)
