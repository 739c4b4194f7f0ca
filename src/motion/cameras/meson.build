runtime_sources += files(
  'define.c',
  'feed.c',
  'module.c',
  'nodes.c',
  'players.c',
  'review.c',
  'viewer.c',
)
key_sources += files('keys.c')
