suites += {'save': ['actors', 'files', 'kept', 'patches', 'released', 'replays', 'worlds']}
