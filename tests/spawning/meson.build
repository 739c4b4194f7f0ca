suites += {'spawning': ['flights', 'forced_moves', 'keeping', 'mistakes', 'templates']}
