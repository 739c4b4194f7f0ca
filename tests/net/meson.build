suites += {'net': ['cheats', 'connections', 'policies', 'prediction', 'replication', 'scenes', 'stock']}
