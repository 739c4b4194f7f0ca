suites += {'abilities': ['activation', 'chaos', 'payment', 'stock', 'targeting', 'tasks',
  'triggers']}
