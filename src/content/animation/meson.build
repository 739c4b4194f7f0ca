content_sources += files(
  'animators.c',
  'clips.c',
  'models.c',
  'montages.c',
  'parts.c',
  'skeletons.c',
)
