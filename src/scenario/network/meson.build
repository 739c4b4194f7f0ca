content_sources += files(
  'agreement.c',
  'link.c',
  'network.c',
  'pictures.c',
)
