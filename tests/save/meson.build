suites += {'save': ['actors', 'files', 'kept', 'patches', 'replays', 'worlds']}
