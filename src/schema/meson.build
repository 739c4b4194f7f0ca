key_sources += files(
  'check.c',
  'keys.c',
  'walk.c',
)
runtime_sources += files(
  'copy.c',
  'fingerprint.c',
  'rules.c',
)
