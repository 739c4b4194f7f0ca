bench_sources = files(
  'calls.c',
  'game.c',
  'graphs.c',
  'main.c',
  'patrols.c',
  'poses.c',
  'selection.c',
  'tags.c',
  'tree.c',
  'worlds.c',
)
