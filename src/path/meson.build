runtime_sources += files(
  '../core/checks.c',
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
