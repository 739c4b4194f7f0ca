suites += {'save': ['actors', 'altered', 'arrivals', 'files', 'kept', 'patched_effects', 'patches', 'ranges', 'recordings', 'released', 'replays', 'worlds']}
