content_sources += files(
  'bots.c',
  'criteria.c',
  'criteria_text.c',
  'fight.c',
  'ledger.c',
  'plan.c',
  'standing.c',
)
