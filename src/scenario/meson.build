content_sources += files(
  'action_lines.c',
  'expect.c',
  'formulas.c',
  'keys.c',
  'missing_actors.c',
  'names.c',
  'perform.c',
  'play.c',
  'play_names.c',
  'play_saves.c',
  'poses.c',
  'script.c',
  'views.c',
)
subdir('fight')
subdir('network')
