suites += {'sequence': ['actions', 'errors', 'events', 'flow', 'patches', 'timelines']}
