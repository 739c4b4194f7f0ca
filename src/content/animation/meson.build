content_sources += files(
  'definers.c',
  'tracks.c',
)
