content_sources += files(
  'bots.c',
  'fight.c',
  'ledger.c',
  'plan.c',
  'routes.c',
  'standing.c',
  'walking.c',
)
