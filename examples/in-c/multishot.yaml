extends: ../mechanics/multishot.yaml
abilities:
  Multishot: {native: Fan, uses: {arrow: Arrow}, numbers: {arrows: 5, spread: 40}}
