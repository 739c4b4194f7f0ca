runtime_sources += files(
  'grid.c', 'grid_search.c',
  'leeway.c',
  'module.c',
  'placements.c',
  'places.c',
  'searches.c',
  'shapes.c',
  'sweeps.c',
  'velocities.c',
  'walls.c',
)
