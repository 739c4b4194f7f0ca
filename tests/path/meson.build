suites += {'path': ['host_moves', 'patrols', 'splines']}
