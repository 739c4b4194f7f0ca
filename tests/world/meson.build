suites += {'world': ['actors', 'bad_input', 'crowds', 'definitions', 'memory', 'notices', 'rollback', 'time',
  'untaken_notices']}
