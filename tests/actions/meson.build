suites += {'actions': ['breeding', 'events', 'host_steps', 'input_triggers', 'mistakes', 'steps', 'traces', 'triggers']}
