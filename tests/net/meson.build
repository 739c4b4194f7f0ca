suites += {'net': ['animators', 'cheats', 'movers', 'connections', 'endurance', 'loads', 'leaving',
  'claims', 'dice', 'formulas', 'hits', 'numbers', 'policies', 'secrets', 'space', 'spawns', 'steps', 'twins', 'prediction', 'proxies', 'replication', 'scenes', 'stock', 'teams']}
