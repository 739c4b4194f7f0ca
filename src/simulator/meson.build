content_sources += files(
  'csv.c',
  'from_json.c',
  'intervals.c',
  'results.c',
  'simulate.c',
  'table.c',
  'tally.c',
  'text.c',
  'threads.c',
  'to_json.c',
  'totals.c',
)
content_threads = is_windows ? [] : dependency('threads')
