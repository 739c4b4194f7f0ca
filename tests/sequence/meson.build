suites += {'sequence': ['action_nodes', 'actions', 'attachments', 'errors', 'events', 'flow', 'formulas', 'levels', 'patches', 'timelines', 'tracks', 'volumes', 'waits']}
