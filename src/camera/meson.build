runtime_sources += files(
  'advance.c',
  'arm.c',
  'chase.c',
  'cuts.c',
  'framing.c',
  'members.c',
  'modes.c',
  'numbers.c',
  'rig.c',
  'settings.c',
  'shake.c',
  'state.c',
  'tracking.c',
  'volumes.c',
)
key_sources += files('keys.c')
