runtime_sources += files(
  'exponentials.c',
  'matrices.c',
  'rotations.c',
  'transforms.c',
  'trigonometry.c',
  'vectors.c',
)
