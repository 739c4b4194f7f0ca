key_sources += files(
  'check.c',
  'inherit.c',
  'keys.c',
  'walk.c',
)
runtime_sources += files(
  'copy.c',
  'fingerprint.c',
  'rules.c',
)
