runtime_sources += files(
  'cuts.c',
  'define.c',
  'feed.c',
  'module.c',
  'nodes.c',
  'players.c',
  'review.c',
  'viewer.c',
)
key_sources += files('keys.c')
