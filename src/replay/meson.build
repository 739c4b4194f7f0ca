runtime_sources += files(
  'commands.c',
  'play.c',
  'record.c',
)
