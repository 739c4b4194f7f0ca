suites += {'sequence': ['action_nodes', 'actions', 'errors', 'events', 'flow', 'formulas', 'patches', 'timelines', 'waits']}
