runtime_sources += files(
  'grid.c',
  'placements.c',
  'shapes.c',
  'sweeps.c',
)
