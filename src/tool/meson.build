tool_sources = files(
  'check.c',
  'curve.c',
  'graph.c',
  'header.c',
  'load.c',
  'main.c',
  'plugin.c',
  'pose.c',
  'run.c',
  'schema.c',
  'sim.c',
  'tags.c',
)
