runtime_sources += files(
  'commands.c',
  'define.c',
  'loading.c',
  'module.c',
  'node.c',
  'reports.c',
  'task.c',
  'walk.c',
)
