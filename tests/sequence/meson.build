suites += {'sequence': ['actions', 'errors', 'events', 'flow', 'formulas', 'patches', 'timelines']}
