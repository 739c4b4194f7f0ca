runtime_sources += files(
  'actors.c',
  'breakpoints.c',
  'changes.c',
  'graphs.c',
  'history.c',
  'inspector.c',
  'log.c',
  'names.c',
  'reload.c',
  'requests.c',
)
