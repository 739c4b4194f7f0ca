content_sources += files(
  'bots.c',
  'fight.c',
  'ledger.c',
  'plan.c',
  'standing.c',
)
