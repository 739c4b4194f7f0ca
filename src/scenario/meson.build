content_sources += files(
  'expect.c',
  'level_lines.c',
  'perform.c',
  'play.c',
  'play_names.c',
  'play_saves.c',
  'script.c',
)
subdir('fight')
