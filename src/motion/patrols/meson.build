runtime_sources += files(
  'commands.c',
  'define.c',
  'loading.c',
  'module.c',
  'node.c',
  'reports.c',
  'review.c',
  'task.c',
  'walk.c',
)
key_sources += files('keys.c')
