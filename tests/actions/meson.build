suites += {'actions': ['host_steps', 'input_triggers', 'mistakes', 'steps', 'triggers']}
