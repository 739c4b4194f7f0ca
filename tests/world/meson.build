suites += {'world': ['actors', 'bad_input', 'definitions', 'memory', 'notices', 'rollback', 'time',
  'untaken_notices']}
