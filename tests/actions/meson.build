suites += {'actions': ['mistakes', 'steps', 'triggers']}
