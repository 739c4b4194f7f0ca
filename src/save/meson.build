runtime_sources += files(
  'decoder.c',
  'encoder.c',
  'files.c',
  'format.c',
  'get_fields.c',
  'get_numbers.c',
  'get_value.c',
  'load.c',
  'losses.c',
  'put_fields.c',
  'read.c',
  'write.c',
)
