runtime_sources += files(
  'calls.c',
  'commands.c',
  'edits.c',
  'parts.c',
  'play.c',
  'record.c',
  'tape.c',
  'trails.c',
  'values.c',
  'variables.c',
)
