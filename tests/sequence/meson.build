suites += {'sequence': ['actions', 'events', 'flow', 'timelines']}
