content_sources += files(
  'bots.c',
  'fight.c',
  'hands.c',
  'ledger.c',
  'picks.c',
  'plan.c',
  'routes.c',
  'standing.c',
  'walking.c',
)
