suites += {'net': ['cheats', 'connections', 'endurance', 'loads', 'leaving',
  'claims', 'policies', 'prediction', 'proxies', 'replication', 'scenes', 'stock']}
