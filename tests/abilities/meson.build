suites += {'abilities': ['activation', 'chaos', 'charges', 'receipts', 'numbers', 'inputs_down', 'held_triggers', 'payment', 'picking', 'picking_actions', 'stock',
  'targeting', 'tasks', 'triggers']}
