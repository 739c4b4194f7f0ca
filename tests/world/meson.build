suites += {'world': ['actors', 'bad_input', 'changes', 'crowds', 'definitions', 'memory', 'notices', 'rollback', 'teams',
  'time', 'untaken_notices']}
