runtime_sources += files(
  'actions.c',
  'calls.c',
  'contacts.c',
  'courses.c',
  'module.c',
  'movers.c',
  'spawn.c',
  'templates.c',
  'triggers.c',
)
key_sources += files('keys.c')
