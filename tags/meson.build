runtime_sources += files(
  'container.c',
  'ini.c',
  'lookup.c',
  'numbering.c',
  'query.c',
  'query_text.c',
  'table.c',
)
