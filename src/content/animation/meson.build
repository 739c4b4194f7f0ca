content_sources += files(
  'definers.c',
  'parts.c',
  'tracks.c',
)
