bench_sources = files(
  'calls.c',
  'game.c',
  'main.c',
  'selection.c',
  'tags.c',
  'tree.c',
  'worlds.c',
)
