runtime_sources += files(
  'advance.c',
  'chase.c',
  'cuts.c',
  'framing.c',
  'members.c',
  'modes.c',
  'rig.c',
  'settings.c',
  'shake.c',
  'state.c',
  'volumes.c',
)
key_sources += files('keys.c')
