suites += {'abilities': ['activation', 'chaos', 'charges', 'receipts', 'numbers', 'inputs_down', 'held_triggers', 'payment', 'picking', 'stock',
  'targeting', 'tasks', 'triggers']}
