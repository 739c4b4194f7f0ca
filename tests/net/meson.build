suites += {'net': ['cheats', 'connections', 'endurance', 'loads', 'leaving',
  'policies', 'prediction', 'proxies', 'replication', 'scenes', 'stock']}
