runtime_sources += files(
  'advance.c',
  'frames.c',
  'leg.c',
  'measure.c',
  'nearest.c',
  'patrol.c',
  'plan.c',
  'roots.c',
  'route.c',
  'sample.c',
  'spline.c',
)
key_sources += files('keys.c')
