runtime_sources += files(
  'grid.c',
  'module.c',
  'placements.c',
  'places.c',
  'searches.c',
  'shapes.c',
  'sweeps.c',
  'velocities.c',
  'walls.c',
)
