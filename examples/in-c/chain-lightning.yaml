extends: ../mechanics/chain-lightning.yaml
abilities:
  ChainLightning: {native: Chain, uses: {type: Damage.Magic}, numbers: {jumps: 4, reach: 6}}
