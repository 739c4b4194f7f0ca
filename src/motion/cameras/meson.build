runtime_sources += files(
  'define.c',
  'feed.c',
  'module.c',
  'nodes.c',
  'shared.c',
  'viewer.c',
)
