runtime_sources += files(
  'animation.c',
  'cameras.c',
  'patrols.c',
  'placeholders.c',
)
