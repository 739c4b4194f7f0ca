runtime_sources += files(
  'animation.c',
  'animation_actions.c',
  'cameras.c',
  'patrols.c',
  'placeholders.c',
)
