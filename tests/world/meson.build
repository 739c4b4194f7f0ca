suites += {'world': ['actors', 'bad_input', 'crowds', 'definitions', 'memory', 'notices', 'rollback', 'teams',
  'time', 'untaken_notices']}
