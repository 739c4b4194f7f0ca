runtime_sources += files(
  'arguments.c',
  'basics.c',
  'cells.c',
  'flow.c',
  'link_steps.c',
  'link_triggers.c',
  'module.c',
  'names.c',
  'registry.c',
  'run.c',
  'team_actions.c',
  'traces.c',
  'triggers.c',
  'variables.c',
)
key_sources += files('keys.c')
