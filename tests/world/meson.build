suites += {'world': ['actors', 'bad_input', 'definitions', 'memory', 'notices', 'rollback', 'time']}
