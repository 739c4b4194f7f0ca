runtime_sources += files(
  'casts.c',
  'descriptions.c',
  'display.c',
  'figures.c',
  'listing.c',
  'previews.c',
  'quantities.c',
  'subjects.c',
)
