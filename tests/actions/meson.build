suites += {'actions': ['host_steps', 'mistakes', 'steps', 'triggers']}
